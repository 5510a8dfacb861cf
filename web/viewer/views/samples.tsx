import type { Viewer } from "../state/viewer.ts";

export function SampleCards({ viewer }: { viewer: Viewer }) {
  if (viewer.samples.value.length === 0) return null;
  return (
    <div class="sample-cards">
      <h2 class="eyebrow">Or try a sample</h2>
      {viewer.samples.value.map((sample) => (
        <button key={sample.url} type="button" onClick={() => viewer.openSample(sample)}>
          <strong>{sample.label}</strong> <span>{sample.description}</span>
        </button>
      ))}
    </div>
  );
}

export function SampleLinks({ viewer }: { viewer: Viewer }) {
  if (viewer.samples.value.length === 0) return null;
  return (
    <p class="sample-links">
      Samples:
      {viewer.samples.value.map((sample) => (
        <button
          key={sample.url}
          type="button"
          class="link"
          title={sample.description}
          onClick={() => viewer.openSample(sample)}
        >
          {sample.label}
        </button>
      ))}
    </p>
  );
}

const CIRCLE = "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Z";

const PATHS = {
  ok: `${CIRCLE}M5.2 8.2l2 2 3.6-4.2`,
  error: `${CIRCLE}M5.8 5.8l4.4 4.4m0-4.4-4.4 4.4`,
  warning: "M8 2 1.5 13.5h13ZM8 6.5v3m0 2v.01",
  note: `${CIRCLE}M8 7.5V11m0-6v.01`,
  unchecked: `${CIRCLE}M8 4.8V8l2 1.4`,
  empty: `${CIRCLE}M5.5 8h5`,
  merge: "M1.5 3.5h2C7 3.5 6 8 9.5 8h5M1.5 12.5h2C7 12.5 6 8 9.5 8m2-3 3 3-3 3",
  compare: "M2 5h11M10.5 2.5 13 5l-2.5 2.5M14 11H3m2.5-2.5L3 11l2.5 2.5",
  link: "M6.5 9.5l3-3M7 4.5l1.2-1.2a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
  coverage:
    "M1.5 3.8l1.3 1.3 2-2.6M7.5 4h7M1.5 8.3l1.3 1.3 2-2.6M7.5 8.3h7M1.8 11.5l2.6 2.6m0-2.6-2.6 2.6M7.5 12.8h7",
  file: "M9 1.5H3.5v13h9V5ZM9 1.5V5h3.5",
  program: "M1.5 3h13v10h-13ZM4.5 6.2 6.5 8l-2 1.8M8.5 10H11",
  folder: "M1.5 3h4.6l1.5 1.8h6.9V13h-13Z",
  drop: "M8 2v8M4.8 7 8 10.2 11.2 7M2 10.5V14h12v-3.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8L14 14",
  close: "M4 4l8 8m0-8-8 8",
  up: "M8 13V3M4.5 6.5 8 3l3.5 3.5",
  down: "M8 3v10M4.5 9.5 8 13l3.5-3.5",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
};

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

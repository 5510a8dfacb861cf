import { render } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Destination, Outcome, Reasons } from "./answer.tsx";
import { BLANK, EXAMPLES, type Fields, questionOf } from "./fields.ts";
import { Form } from "./form.tsx";
import { type Locator, loadLocator } from "./locator.ts";
import styles from "./where.css?inline";

const SAVE_AFTER_MS = 300;

function Where() {
  // In the history, so that the form is still filled in after Back.
  const [fields, setFields] = useState<Fields>({ ...BLANK, ...history.state });
  useLayoutEffect(() => {
    // Safari limits how often a page may do this.
    const save = () => history.replaceState(fields, "");
    const timer = setTimeout(save, SAVE_AFTER_MS);
    addEventListener("click", save);
    return () => {
      clearTimeout(timer);
      removeEventListener("click", save);
    };
  }, [fields]);
  const [locator, setLocator] = useState<Locator>();
  const [failed, setFailed] = useState(false);
  function load() {
    setFailed(false);
    loadLocator().then(setLocator, () => setFailed(true));
  }
  useEffect(load, []);

  const question = questionOf(fields);
  const answer = question && locator?.answer(question);
  return (
    <>
      <div class="examples">
        <span>Examples:</span>
        {Object.entries(EXAMPLES).map(([label, example]) => (
          <button type="button" key={label} onClick={() => setFields({ ...BLANK, ...example })}>
            {label}
          </button>
        ))}
        <button type="button" class="quiet" onClick={() => setFields(BLANK)}>
          Clear
        </button>
      </div>
      <div class="panes">
        <Form
          fields={fields}
          change={(changes) => setFields((old) => ({ ...old, ...changes }))}
          releases={locator?.releases ?? []}
        />
        <Outcome>
          {answer ? (
            <Destination answer={answer} />
          ) : failed ? (
            <p class="waiting">
              proflens could not be loaded.{" "}
              <button type="button" onClick={load}>
                Try again
              </button>
            </p>
          ) : (
            <p class="waiting">{question ? "Loading…" : "The path appears here as you type."}</p>
          )}
        </Outcome>
        <div class="reasons">{answer && <Reasons answer={answer} />}</div>
      </div>
    </>
  );
}

// Not a linked file, because the manual takes the site's one stylesheet for its own.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);
document.adoptedStyleSheets = [sheet];

const place = document.getElementById("form");
if (!place) throw new Error("the page has no place for the form");
render(<Where />, place);

// What opens under a line. A macro and an instantiation are listings again, with details of their own.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { CoverageDocument } from "../../../../engine/documents.ts";
import type { ExcerptRequest, Range, SourcePlace } from "../../../../engine/types.ts";
import { AnnotatedSource, lackOf } from "../../../annotated-source.ts";
import { withoutRoot } from "../../../file-tree.ts";
import { coveredOf, exact } from "../../../format.ts";
import { Icon } from "../../icon.tsx";
import { Interrupted } from "../../interrupted.tsx";
import { Pager, usePaging } from "../../pager.tsx";
import { useAnswer } from "../../use-answer.ts";
import { useRows } from "../use-rows.ts";
import { DecisionTable } from "./decision-table.tsx";
import { Listing } from "./listing.tsx";

const PAGE_ITEMS = 10;
const PAGE_DECISIONS = 3;

export interface Context {
  document: CoverageDocument;
  root: string;
  request: ExcerptRequest;
}

export function LineDetails({
  context,
  source,
  line,
}: {
  context: Context;
  source: AnnotatedSource;
  line: number;
}) {
  const { document, root, request } = context;
  const { functions, branches, conditions, missedRegions, macroUses } = source.at(line);
  const { has_details } = source.excerpt;
  const label = (place: SourcePlace) => (
    <span class="place">
      <code>{source.quote(place) || `column ${place.column}`}</code>
      {place.macro && (
        <small>
          from {withoutRoot(place.macro.path, root)}:{place.macro.line}:{place.macro.column}
        </small>
      )}
    </span>
  );
  const side = (name: string, count: bigint | null) => (
    <span class={count === 0n ? "is-lacking" : undefined}>
      {name} {count === null ? "ruled out" : exact(count)}
    </span>
  );

  return (
    <>
      {has_details && functions.some(({ instantiations }) => instantiations > 1) && (
        <Fetched
          title="Instantiations"
          pageSize={PAGE_ITEMS}
          load={(range, signal) => document.instantiations(request, line, range, signal)}
        >
          {({ id, display, count, totals }) => (
            <Nested
              context={{ ...context, request: { ...request, instantiation: id } }}
              name={display}
            >
              <span class={count === 0n ? "is-lacking" : "note"}>
                {count === 0n
                  ? "never ran"
                  : `count ${exact(count)}, ${coveredOf(totals.lines)} lines`}
              </span>
            </Nested>
          )}
        </Fetched>
      )}
      <Part title="Macros" items={macroUses}>
        {(use) => (
          <Nested
            context={{
              ...context,
              request: {
                ...request,
                uses: [...(request.uses ?? []), { line, column: use.column }],
              },
            }}
            name={source.quote(use) || `column ${use.column}`}
            isOpenAtFirst={macroUses.length === 1}
          />
        )}
      </Part>
      <Part title="Branches" items={branches}>
        {(branch) => (
          <p>
            {label(branch)} {side("true", branch.true)} {side("false", branch.false)}{" "}
            {lackOf(branch) && <strong class="is-lacking">✗ {lackOf(branch)}</strong>}
          </p>
        )}
      </Part>
      {has_details && conditions.length > 0 && (
        <Fetched
          title="MC/DC"
          pageSize={PAGE_DECISIONS}
          load={(range, signal) => document.decisions(request, line, range, signal)}
        >
          {(decision, total) => <DecisionTable decision={decision} isNamed={total > 1} />}
        </Fetched>
      )}
      <Part title="MC/DC" items={has_details ? [] : conditions}>
        {(condition) => (
          <p>
            {label(condition)}{" "}
            <span class={condition.covered ? "is-met" : "is-lacking"}>
              {condition.covered ? "✓ shown" : "✗ never shown"} to decide alone
            </span>
          </p>
        )}
      </Part>
      <Part
        title="Regions that never ran"
        items={missedRegions.filter(({ macro }) => !macro || macroUses.length === 0)}
      >
        {(region) => <p>{label(region)}</p>}
      </Part>
    </>
  );
}

function Section({
  title,
  paging,
  children,
}: {
  title: string;
  paging: ReturnType<typeof usePaging>;
  children: ComponentChildren;
}) {
  return (
    <div class="line-part">
      <header>
        <span class="eyebrow">{title}</span>
        <Pager paging={paging} />
      </header>
      {children}
    </div>
  );
}

function Part<T>({
  title,
  items,
  children,
}: {
  title: string;
  items: T[];
  children(item: T): ComponentChildren;
}) {
  const paging = usePaging(items.length, PAGE_ITEMS);
  if (items.length === 0) return null;
  return (
    <Section title={title} paging={paging}>
      {paging.of(items).map((item, i) => (
        <div key={paging.first + i}>{children(item)}</div>
      ))}
    </Section>
  );
}

interface FetchedProps<T> {
  title: string;
  pageSize: number;
  load(range: Range, signal: AbortSignal): Promise<{ total: number; rows: T[] }>;
  children(item: T, total: number): ComponentChildren;
}

function Fetched<T>({ title, pageSize, load, children }: FetchedProps<T>) {
  const { page, paging, failure, retry } = useRows(load, pageSize);
  return (
    <Section title={title} paging={paging}>
      {failure && <Interrupted error={failure.error} retry={retry} />}
      {page?.rows.map((item, i) => (
        <div key={page.first + i}>{children(item, page.total)}</div>
      ))}
    </Section>
  );
}

function Nested({
  context,
  name,
  isOpenAtFirst = false,
  children,
}: {
  context: Context;
  name: string;
  isOpenAtFirst?: boolean;
  children?: ComponentChildren;
}) {
  const [isOpen, setIsOpen] = useState(isOpenAtFirst);
  return (
    <>
      <p>
        <button
          type="button"
          class="link"
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        >
          <Icon name="next" />
          <code>{name}</code>
        </button>{" "}
        {children}
      </p>
      {isOpen && <NestedListing context={context} name={name} />}
    </>
  );
}

function NestedListing({ context, name }: { context: Context; name: string }) {
  const [at, setAt] = useState<{ line: number }>();
  const {
    value: source,
    failure,
    retry,
  } = useAnswer(
    async (signal) => new AnnotatedSource(await context.document.excerpt(context.request, signal)),
    [],
  );
  if (failure) return <Interrupted error={failure.error} retry={retry} />;
  if (!source) return null;
  return (
    <div class="nested-source">
      <p class="note">
        {withoutRoot(source.excerpt.path, context.root)}:{source.excerpt.first_line}
        {source.rowCount === 0 && " is fully covered here."}
      </p>
      {source.rowCount > 0 && (
        <Listing
          label={name}
          source={source}
          at={at}
          onMove={(line) => setAt({ line })}
          detailsOf={(line) => <LineDetails context={context} source={source} line={line} />}
        />
      )}
    </div>
  );
}

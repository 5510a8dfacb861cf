#include "coverage/report/html.hpp"

namespace proflens::coverage::report::html {

std::string_view style_sheet() {
  return R"(:root {
  color-scheme: light dark;
  --page: #f6f7f9; --surface: #fff; --sunken: #f1f3f6; --line: #e1e4ea;
  --text: #1a1f2b; --muted: #596273; --accent: #3b4fd8;
  --covered: #126c3d; --covered-soft: #e4f6ec; --partial: #855400; --partial-soft: #fdf3dc;
  --missed: #b8232f; --missed-soft: #fdecec; --mark: #f9c9cc;
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --surface: #171b23; --sunken: #1f242e; --line: #2a303c;
    --text: #e4e8ef; --muted: #9ba5b6; --accent: #9aa9ff;
    --covered: #62d497; --covered-soft: #142e22; --partial: #f0bd5c; --partial-soft: #33290f;
    --missed: #ff959b; --missed-soft: #381b20; --mark: #6b2730;
  }
}
body { margin: 0; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif; }
main { max-width: 78rem; margin: auto; padding: 1.25rem 1rem 3rem; }
h1 { margin: .25rem 0 0; font-size: 1.5rem; }
h2 { margin: 1.5rem 0 .5rem; font-size: 1.05rem; }
h1, p, li { overflow-wrap: anywhere; }
p, details { margin: .5rem 0; }
p a, li a + a { white-space: nowrap; }
a { color: var(--accent); }
nav a, th a { text-decoration: none; }
a:hover { text-decoration: underline; }
summary { cursor: pointer; font-weight: 600; }
code, .path { font: 13px/1.55 var(--mono); }
small, dt, .path, .remark { color: var(--muted); }
.path { margin: 0; }
.finding { padding: .5rem .75rem; border-left: 3px solid var(--partial); background: var(--partial-soft); }
.panel, .totals > div { border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
.panel { overflow-x: auto; }
.totals { display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 15rem)); gap: .6rem; margin: 1rem 0; }
@media (max-width: 80rem) { .totals { grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); } }
.totals > div { padding: .5rem .75rem; }
.totals dd { margin: 0; }
.totals b { font-size: 1.3rem; }
.totals small { white-space: nowrap; }
.totals meter { display: block; width: 100%; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
thead th { border-bottom: 1px solid var(--line); color: var(--muted); font: 600 12px/2.2 system-ui, sans-serif; }

.index th, .index td { padding: .25rem .6rem; text-align: right; white-space: nowrap; }
.index tbody tr { border-top: 1px solid var(--line); }
.index th:first-child { width: 100%; min-width: 9rem; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.index thead th + th { padding-right: 5.4rem; }
.index tbody th { font-weight: 400; }
.index td small { display: inline-block; min-width: 4.5rem; font-weight: 400; text-align: left; }
.index meter { width: 4rem; margin-right: .6rem; float: left; height: 1.5em; }
.index td:first-of-type { min-width: 14rem; }
.index .folder { background: var(--sunken); }
.index .folder > * { font-weight: 600; }
.index .folder ~ tr th { padding-left: 1.6rem; }

.legend { margin-top: 1rem; font-size: 13px; }
.legend > * { display: inline-block; padding: .1rem .5rem; border-radius: 4px; }
.legend span { background: var(--soft); color: var(--strong); }
.covered { --strong: var(--covered); --soft: var(--covered-soft); }
.partial { --strong: var(--partial); --soft: var(--partial-soft); }
.missed { --strong: var(--missed); --soft: var(--missed-soft); }
.excluded { --strong: var(--muted); --soft: var(--sunken); }
mark { background: var(--mark); color: inherit; text-decoration: underline wavy var(--missed); text-decoration-skip-ink: none; }
.source { font: 13px/1.55 var(--mono); }
.source th, .source td { padding: 0 .5rem; text-align: right; vertical-align: top; white-space: nowrap; }
.source tbody th { font-weight: 400; }
.source th a { color: var(--muted); }
.source tr > :last-child { width: 100%; text-align: left; }
.source td:not(:last-child) { background: var(--soft); color: var(--strong); }
.source .missed td, .source .partial td, .source .excluded td { background: var(--soft); }
.source .missed td:not(:last-child) { font-weight: 700; }
.source .excluded code { color: var(--muted); font-style: italic; }
.source td > code { white-space: pre; tab-size: 4; }
.source p { margin: .1rem 0 .15rem 1rem; padding-left: .5rem; border-left: 2px solid var(--strong); color: var(--strong); font: 12px/1.5 system-ui, sans-serif; }
.source p code { font-size: 12px; }
@media (max-width: 40rem) { .source th, .source td { padding: 0 .2rem; } }
.source tr { scroll-margin-top: 30vh; }
.source tr:target { outline: 2px solid var(--accent); outline-offset: -2px; }
)";
}

}  // namespace proflens::coverage::report::html

type Viewer = HTMLElement & { open(files: DataTransfer): unknown };

/** Opens in `viewer` whatever files are dropped on `area`, and marks it while they hover. */
export function acceptDrops(area: HTMLElement, viewer: Viewer): void {
  const mark = (hovering: boolean) => viewer.toggleAttribute("data-dragging", hovering);

  area.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "copy";
    mark(true);
  });
  area.addEventListener("dragleave", (event) => {
    if (!area.contains(event.relatedTarget as Node | null)) mark(false);
  });
  area.addEventListener("drop", (event) => {
    mark(false);
    // Areas can nest, and the innermost takes the drop.
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    viewer.open(event.dataTransfer);
  });
}

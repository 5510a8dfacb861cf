/** The input is made on demand, so that the viewer has one file input for scripts to find. */
export function pickFiles(
  button: HTMLElement,
  settings: Partial<Pick<HTMLInputElement, "webkitdirectory" | "multiple">>,
  take: (files: File[]) => void,
): void {
  const input = Object.assign(
    document.createElement("input"),
    { type: "file", hidden: true },
    settings,
  );
  input.addEventListener("change", () => take([...(input.files ?? [])]));
  for (const end of ["change", "cancel"]) input.addEventListener(end, () => input.remove());
  button.after(input);
  input.click();
}

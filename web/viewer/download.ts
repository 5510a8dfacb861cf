/** A browser starts reading the address some time after the click, and does not say when. */
const ADDRESS_LIFE_MS = 60_000;

export function download(file: File): void {
  // Without a type, a browser may guess one and add its extension to the name.
  const href = URL.createObjectURL(file.slice(0, file.size, "application/octet-stream"));
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), ADDRESS_LIFE_MS);
}

/** A file's name without its folders and extensions, for a download that is made from it. */
export const stemOf = (name: string) =>
  name.replace(/^.*\//, "").replace(/(\.(mem)?prof[a-z]+|\.afdo)?(\.gz|\.zst)?$/, "");

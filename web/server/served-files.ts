import { basename, normalize, sep } from "node:path";
import { hasPatchExtension, hasSourceExtension } from "../engine/inputs.ts";

/** What the command makes of its arguments, by the rules for named and found files. */
export interface GatheredPaths {
  inputs: string[];
  set_aside: string[];
}

export interface ServedFile {
  path: string;
  /** As the page shows it. */
  name: string;
}

/** The page takes a patch that lies in a folder for a part of the sources. */
const nameOf = (path: string) =>
  hasPatchExtension(path) ? basename(path) : normalize(path).replaceAll(sep, "/");

/** Of all else that lies in a folder, the page has a use only for sources: of programs in an archive, say. */
export const servedFilesOf = ({ inputs, set_aside }: GatheredPaths): ServedFile[] =>
  [...inputs, ...set_aside.filter(hasSourceExtension)].map((path) => ({
    path,
    name: nameOf(path),
  }));

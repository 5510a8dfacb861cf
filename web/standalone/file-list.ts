// How `proflens view` tells the page which files to open.

/** On the viewer, with the address of a list of `ListedFile`s. */
export const FILE_LIST_ATTRIBUTE = "data-files";

export interface ListedFile {
  name: string;
  url: string;
}

// `proflens view`: the page and the user's files, for this machine's browser alone.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import open from "open";
import { messageOf } from "../engine/errors.ts";
import { type GatheredPaths, servedFilesOf } from "./served-files.ts";
import { serve } from "./server.ts";

interface Options {
  gather(): GatheredPaths;
  port: number;
  opensBrowser: boolean;
}

export async function view({ gather, port, opensBrowser }: Options): Promise<void> {
  try {
    const page = await readFile(join(import.meta.dirname, "viewer.html"), "utf8");
    if (servedFilesOf(gather()).length === 0)
      throw new Error(
        "there is no profile, program or source to show. To open an archive, name it",
      );
    const { address, oneTimeAddress } = await serve(page, () => servedFilesOf(gather()), port);
    console.log(address);
    console.error("Serving the page on this machine only. Reload it after a new run; Ctrl+C ends.");
    // Without a browser, the printed address is all that is needed.
    if (opensBrowser) await open(oneTimeAddress).catch(() => {});
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    console.error(
      `error: ${isTaken ? `port ${port} is in use: leave --port out` : messageOf(error)}`,
    );
    process.exitCode = 1;
  }
}

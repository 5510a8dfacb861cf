// The plainest of static hosts, for the tests. It is not `vite preview`, of which a project can run
// only one, and that one is for `npm start`.
import { listen, send, sendFile } from "./hosts.ts";

/** As on a project's pages. */
const BASE = "/any/sub-path/";

/** Playwright's global set-up. Returns its tear-down. */
export default async function serveSite() {
  const { origin, close } = await listen((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://host");
    if (!pathname.startsWith(BASE)) return send(response, pathname);
    // Modules and fetches need this to cross origins. The one-file script must do without.
    if (/\/(samples\/|lib\/(?!proflens-viewer))/.test(pathname))
      response.setHeader("Access-Control-Allow-Origin", "*");
    sendFile(response, "dist/site", pathname.slice(BASE.length));
  });
  process.env.PROFLENS_E2E_URL = `${origin}${BASE}`;
  return close;
}

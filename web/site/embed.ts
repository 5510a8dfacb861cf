import "../embed/element.tsx";
import { serveParent } from "../embed/frame.ts";

const viewer = document.querySelector("proflens-viewer");
if (!viewer) throw new Error("the page has no viewer");

document.body.style.margin = "0";
Object.assign(viewer.style, { minHeight: "100vh", boxSizing: "border-box" });
serveParent(viewer);

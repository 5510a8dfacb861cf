import { acceptDrops } from "../embed/drop-target.ts";
import "../embed/element.tsx";
import { viewerOf } from "../embed/viewer-of.ts";
import { followAddress } from "./address.ts";

const viewer = document.querySelector("proflens-viewer");
const consent = document.querySelector("dialog");
if (!viewer || !consent) throw new Error("the page lacks its viewer or its dialog");

viewer.samples = [
  {
    label: "Coverage",
    description: "A C++ program with its runs and sources: branches, macros, templates and MC/DC",
    url: "samples/coverage.tar.gz",
  },
  {
    label: "Healthy",
    description: "A C++ program built by clang 22, with call targets and vtables",
    url: "samples/healthy.profraw",
  },
  {
    label: "Truncated",
    description: "A profile that was cut short, and can be salvaged",
    url: "samples/truncated.profraw",
  },
  {
    label: "Mismatched",
    description: "Written by clang 14, and handed to the tools of LLVM 22",
    url: "samples/mismatched.profraw",
    llvm: "22",
  },
];

// A drop beside the viewer would otherwise make the browser leave the page.
acceptDrops(document.documentElement, viewer);
followAddress(viewerOf(viewer), consent);

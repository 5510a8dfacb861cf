// npm runs this before it packs the project, and when it installs it from a Git address.
import { buildPackage } from "./setup/products.ts";

await buildPackage();

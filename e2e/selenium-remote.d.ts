// Its types know only the folder, which Node cannot import.
declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}

import type { ServerResponse } from "node:http";
import { test as base, expect } from "@playwright/test";
import { listen, send } from "./hosts.ts";

type Route = string | Buffer | ((response: ServerResponse) => void);

export interface SecondOrigin {
  origin: string;
  /** By path. Add to them at any time. */
  routes: Record<string, Route>;
  requested: string[];
}

/** A dashboard's or an artefact store's server, beside the site's. */
export const test = base.extend<{ other: SecondOrigin }>({
  other: async ({ page }, use) => {
    const routes: SecondOrigin["routes"] = {};
    const requested: string[] = [];
    const faults: string[] = [];
    // Firefox reports these refusals, which the tests bring about, as if they had been thrown.
    const isRefusal = /favicon\.ico|Same Origin Policy.*\/closed|may not load data from \S+\/a\.$/;
    page.on("pageerror", ({ message }) => isRefusal.test(message) || faults.push(message));
    const { origin, close } = await listen(({ url = "" }, response) => {
      requested.push(url);
      const route = routes[url];
      if (typeof route === "function") route(response);
      else send(response, url, route);
    });
    await use({ origin, routes, requested });
    close();
    expect(faults).toEqual([]);
  },
});

export const htmlPage = (body: string) =>
  `<!doctype html><html lang="en"><title>Host</title><main><h1>Host</h1>${body}</main></html>`;

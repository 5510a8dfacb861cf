import { once } from "node:events";
import { chmodSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startView } from "../view.ts";
import { cliOf, fixtureBytes, folderWith, textRecord } from "./cli.ts";

const cli = cliOf("node");
const FILES = {
  "build/a.proftext": textRecord("f"),
  "build/gen/parser.c": "int x;\n",
  "build/.env": "TOKEN=secret\n",
  "build/test.log": "PASS\n",
  "other.profraw": fixtureBytes("ir.profraw"),
};

async function view(cwd: string, args = ["--no-open", "build"], env = process.env) {
  const { address, stop } = await startView(cli.path, args, { cwd, env });
  onTestFinished(stop);
  const list = async (): Promise<{ name: string; url: string }[]> =>
    (await fetch(`${address}files.json`)).json();
  return { address: new URL(address), list };
}

/** Unlike `fetch`, this sends the path as it is. */
async function statusAt({ hostname, port }: URL, path: string) {
  const [response] = await once(get({ hostname, port, path }), "response");
  return response.resume().statusCode;
}

test("it serves the inputs and their sources, and no other file", async () => {
  const { address, list } = await view(folderWith(FILES));
  const files = await list();
  expect(files.map(({ name }) => name)).toEqual(["build/a.proftext", "build/gen/parser.c"]);
  expect(await (await fetch(new URL(files[0]?.url ?? "", address))).text()).toBe(textRecord("f"));
  const root = address.pathname;
  for (const path of [
    "/",
    "/files.json",
    "/files/0",
    `${root}files/2`,
    `${root}../other.profraw`,
    `${root}build/.env`,
  ])
    expect(await statusAt(address, path), path).toBe(404);
});

test("its address is on loopback, and another each time", async () => {
  const cwd = folderWith(FILES);
  const [one, other] = [(await view(cwd)).address, (await view(cwd)).address];
  expect(one.href).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f-]{36}\/$/);
  expect(one.pathname).not.toBe(other.pathname);
  await expect(fetch(`http://127.0.0.2:${one.port}${one.pathname}`)).rejects.toThrow();
  expect(cli.run(["view", "--port", one.port, "build"], { cwd })).toMatchObject({
    status: 1,
    stderr: `error: port ${one.port} is in use: leave --port out\n`,
  });
});

test("a reload has the files of that moment, and one that has gone is an error", async () => {
  const cwd = folderWith(FILES);
  const { address, list } = await view(cwd);
  const [first] = await list();
  rmSync(join(cwd, "build/a.proftext"));
  writeFileSync(join(cwd, "build/b.proftext"), textRecord("g"));
  expect(await statusAt(address, first?.url ?? "")).toBe(500);
  expect((await list())[0]?.name).toBe("build/b.proftext");
});

test("the browser is started with an address that works once", async () => {
  const cwd = folderWith({
    ...FILES,
    "bin/xdg-open": `#!/bin/sh\necho "$1" > opened\n`,
    opened: "",
  });
  chmodSync(join(cwd, "bin/xdg-open"), 0o755);
  const env = { ...process.env, PATH: `${cwd}/bin:${process.env.PATH}` };
  const { address } = await view(cwd, ["build"], env);
  const opened = () => readFileSync(join(cwd, "opened"), "utf8").trim();
  await expect.poll(opened, { timeout: 20_000 }).toContain(address.origin);
  expect(opened()).not.toContain(address.pathname);
  expect((await fetch(opened())).url).toBe(address.href);
  expect((await fetch(opened())).status).toBe(404);
});

test.each([
  [["missing"], 1, "missing: "],
  [["-"], 2, "save this to a file first"],
  [["logs"], 1, "there is no profile, program or source to show"],
])("view %s ends at once", (args, status, message) => {
  expect(cli.run(["view", ...args], { cwd: folderWith({ "logs/a.log": "PASS\n" }) })).toMatchObject(
    {
      status,
      stderr: expect.stringContaining(message),
    },
  );
});

test("the native command says where to get it", () => {
  expect(cliOf("native").run(["view", "."])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("npm package"),
  });
});

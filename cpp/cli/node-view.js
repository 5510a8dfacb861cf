// An Emscripten library for view_command.cpp. It starts the server of web/server.
addToLibrary({
  node_serve__deps: ["$UTF8ToString", "$runtimeKeepalivePush"],
  node_serve__sig: "vii",
  node_serve: (port, opensBrowser) => {
    // The server calls back after main has returned.
    runtimeKeepalivePush();
    const gather = () => JSON.parse(UTF8ToString(_gather_viewed_paths()));
    import("./view.js").then(({ view }) => view({ gather, port, opensBrowser }));
  },
});

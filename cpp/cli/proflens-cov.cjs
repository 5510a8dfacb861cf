#!/usr/bin/env node
// The command goes by the name of the script that Node was started with, which is this one.
require("./proflens.cjs");

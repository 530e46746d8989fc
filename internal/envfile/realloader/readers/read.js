const { readFileSync } = require("node:fs");
const { join } = require("node:path");

const [count, loader] = process.argv.slice(2);

function library(folder, name) {
  try {
    return require(require.resolve(name, { paths: [join(process.env.CONFIGUI_TEST_LOADERS, folder)] }));
  } catch {
    process.exit(3);
  }
}

function parse(text) {
  if (loader === "dotenvx") return library("dotenvx", "@dotenvx/dotenvx").parse(text, { processEnv: {} });
  const folder = loader === "node-expand-1000" ? "latest" : ".";
  const parsed = library(folder, "dotenv").parse(text);
  if (loader === "node") return parsed;
  return library(folder, "dotenv-expand").expand({ parsed, processEnv: {}, ignoreProcessEnv: true }).parsed;
}

function read(_, number) {
  try {
    return parse(readFileSync(`${number}.env`, "utf8"));
  } catch {
    return null;
  }
}

process.stdout.write(JSON.stringify(Array.from({ length: Number(count) }, read)));

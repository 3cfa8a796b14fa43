// Bundles the page into dist/. Given a file name, it also writes the C++ that holds those files.
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname } from "node:path";
import { argv } from "node:process";
import { buildSync } from "esbuild";

const contentTypes = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

function entry(name) {
  const bytes = readFileSync(`dist/${name}`);
  const literal = bytes.toString("hex").replace(/.{1,64}/g, (line) => `\n"${line.replace(/../g, "\\x$&")}"`);
  return `{"/${name}", "${contentTypes[extname(name)]}", {${literal}, ${bytes.length}}},\n`;
}

rmSync("dist", { recursive: true, force: true });
buildSync({
  entryPoints: { app: "src/main.tsx", style: "src/style/index.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  // Unlike a module, a plain script also runs from a file: address.
  format: "iife",
  target: "es2022",
  define: { "process.env.NODE_ENV": '"production"' },
});
for (const name of ["index.html", "icon.svg"]) {
  copyFileSync(`src/${name}`, `dist/${name}`);
}

if (argv[2]) {
  writeFileSync(
    argv[2],
    `#include "tools/simview/page.hpp"

std::span<const scenario::view::PageFile> scenario::view::page_files() {
    static constexpr PageFile files[] = {
${readdirSync("dist").sort().map(entry).join("")}    };
    return files;
}
`,
  );
}

// Builds bundle/ from src/ and the pinned packages. The same inputs give the same bytes.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";
import { gzipSync } from "fflate";

/**
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} [options]
 * @returns {Uint8Array}
 */
function minified(entry, options) {
  const define = { "process.env.NODE_ENV": '"production"' };
  const common = { entryPoints: [entry], bundle: true, minify: true, target: "es2022", define };
  return buildSync({ ...common, ...options, legalComments: "none", write: false }).outputFiles[0].contents;
}

const notices = [
  "echarts/LICENSE",
  "echarts/NOTICE",
  "echarts/licenses/LICENSE-d3",
  "zrender/LICENSE",
  "tslib/LICENSE.txt",
].map((file) => `===== ${file} =====\n\n${readFileSync(`node_modules/${file}`, "utf8").replaceAll("\r", "")}`);

const banner = { js: "/*! Includes Apache ECharts (Apache-2.0), ZRender and parts of d3 (BSD-3-Clause), and tslib (0BSD). */" };

mkdirSync("bundle", { recursive: true });
writeFileSync("bundle/style.css", minified("src/style.css"));
writeFileSync("bundle/shell.js", minified("src/shell.ts"));
writeFileSync("bundle/charts.js.gz", gzipSync(minified("src/charts.ts", { banner }), { level: 9, mtime: 0 }));
writeFileSync("bundle/LICENSES.txt", notices.join("\n"));

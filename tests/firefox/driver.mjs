// Drives Firefox until its input ends: a line of JSON in for each call, and a line out.
// Usage: node driver.mjs NODE_MODULES FIREFOX
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [nodeModules, executablePath] = process.argv.slice(2);
const puppeteer = createRequire(join(nodeModules, "."))("puppeteer-core");
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
const page = await browser.newPage();
await page.setViewport({ width: 360, height: 700 });
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
page.on("console", (message) => message.type() === "error" && errors.push(message.text()));

const calls = {
  go: async (url) => void (await page.goto(url)),
  reload: async () => void (await page.reload()),
  run: (expression) => page.evaluate(expression),
  click: async (expression) => (await page.evaluateHandle(expression)).click(),
  async press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  },
  errors: async () => errors,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...values] = JSON.parse(line);
  const answer = await calls[name](...values).then(
    (value) => ({ value }),
    (error) => ({ error: error.message }),
  );
  console.log(JSON.stringify(answer));
}
await browser.close();

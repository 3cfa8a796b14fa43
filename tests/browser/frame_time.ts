// usage: frame_time.js FRAMES PIXEL-RATIO
// Plays a recording so fast that nearly every drawn frame is a new one, and prints what each costs the page, as JSON.
import { launchBrowser, startSimview } from "./support";
import { settle } from "./viewer";

const frameCount = 120;
const [file = "", ratio = "1"] = process.argv.slice(2);
const server = await startSimview(`${file} --fps 1000 --speed 600 --loop`);
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, deviceScaleFactor: Number(ratio) });
  await page.goto(server.url);
  await settle(page);
  await page.getByLabel("Play", { exact: true }).click();

  /** Waits until so many are drawn, and says how many frames the page fetched meanwhile. */
  const waitForFrames = (count: number) =>
    page.evaluate(async (left) => {
      let fetched = 0;
      const send = Reflect.get(WebSocket.prototype, "send");
      WebSocket.prototype.send = function (request) {
        ++fetched;
        send.call(this, request);
      };
      while (left-- > 0) {
        await new Promise(requestAnimationFrame);
      }
      WebSocket.prototype.send = send;
      return fetched;
    }, count);
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const milliseconds = (name: string) => 1000 * (metrics.find((metric) => metric.name === name)?.value ?? NaN);
    return { script: milliseconds("ScriptDuration"), thread: milliseconds("TaskDuration") };
  };

  await waitForFrames(30);
  const before = await spent();
  const fresh = (await waitForFrames(frameCount)) / frameCount;
  const after = await spent();
  const people = await page.locator(".figures .people dd").innerText();
  const each = (part: keyof typeof before) => (after[part] - before[part]) / frameCount;
  console.log(JSON.stringify({ people, fresh, script: each("script"), thread: each("thread") }));
} finally {
  await Promise.all([browser.close(), server.stop()]);
}

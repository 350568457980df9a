// The report and the viewers, in headless Chromium or, with BROWSER=firefox, in Firefox. CANNONADE names
// the program to test, and BROWSER_PATH the browser if it is not on the PATH.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import { parse } from "csv-parse/sync";
import { chromium, firefox } from "playwright-core";

const HOSTILE = "<script>alert(1)</script>";
const PHONE = { width: 360, height: 740 };
const program = path.resolve(process.env.CANNONADE ?? "target/debug/cannonade");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "cannonade-"));
let browser;

before(async () => {
  const find = (name) => process.env.BROWSER_PATH ?? execFileSync("sh", ["-c", `command -v ${name} || command -v ${name}-esr`], { encoding: "utf8" }).trim();
  browser = await (process.env.BROWSER === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: find("firefox") })
    : chromium.launch({ executablePath: find("chromium"), args: ["--disable-gpu", "--disable-quic"] }));
  fs.writeFileSync(
    path.join(scratch, "naval.toml"),
    `game = "naval"
     player = [{ name = "${HOSTILE}", ai = "admiral" }, { ai = "captain" }, { ai = "sailor" }]`,
  );
  fs.writeFileSync(
    path.join(scratch, "mech.toml"),
    `game = "mech"
     map = "river"
     side = [{ name = "${HOSTILE}", units = "Hunchback HBK-4G" }, { units = "Jenner JR7-D", tactic = "cadet" }]`,
  );
});

after(async () => {
  await browser?.close();
  fs.rmSync(scratch, { recursive: true });
});

const cannonade = (command) =>
  execFileSync(program, command.split(" "), { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 });

/** Plays a run, and gives its report and a reader of its CSV files. */
function play(command) {
  const out = fs.mkdtempSync(path.join(scratch, "run-"));
  cannonade(`${command} --out ${path.basename(out)}`);
  const csv = (name) => parse(fs.readFileSync(path.join(out, name)), { columns: true });
  return { file: path.join(out, "report.html"), csv };
}

/** Writes a game's viewer, and gives it with the same game's events. */
function replay(command) {
  const file = path.join(fs.mkdtempSync(path.join(scratch, "game-")), "game.html");
  fs.writeFileSync(file, cannonade(`replay ${command} --format html`));
  return { file, events: cannonade(`replay ${command} --format jsonl`).trim().split("\n").map(JSON.parse) };
}

/** Runs `check` on a page, which must also stay quiet, load nothing, and fit a phone. */
async function inspect(file, check) {
  const [page, url, faults] = [await browser.newPage(), pathToFileURL(file).href, []];
  page.on("console", (message) => faults.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => faults.push(`error: ${error}`));
  page.on("request", (request) => [url, "data:,"].includes(request.url().split("#")[0]) || faults.push(`request: ${request.url()}`));
  page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.goto(url);
  await check(page);
  assert.doesNotMatch(await page.innerHTML("main"), /\bNaN\b|\binf\b/);
  await page.setViewportSize(PHONE);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= PHONE.width);
  assert.deepEqual(faults, []);
  await page.close();
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const sections = (page) => page.$$eval("section", (all) => all.map((section) => section.id));

/** The matchup table, as an object for each row. */
async function table(page) {
  const headings = await texts(page, "#summary th");
  const rows = await page.$$eval("#summary tbody tr", (all) => all.map((row) => [...row.cells].map((it) => it.textContent)));
  return rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [headings[index], cell])));
}

/** The first number of `text` is `exact`, rounded to the digits shown. */
function assertShows(text, exact) {
  const [shown, decimals = ""] = text.replaceAll(",", "").match(/-?\d+(?:\.(\d+))?/);
  assert.ok(Math.abs(shown - exact) <= 0.5001 * 10 ** -decimals.length + 1e-4, `${text} is not ${exact}`);
}

function pairwise(shown, rows, check) {
  assert.equal(shown.length, rows.length);
  assert.ok(rows.length > 0);
  shown.forEach((item, index) => check(item, rows[index]));
}

test("a solo report shows the means, the matrix and the equilibrium of its CSV files", async () => {
  const { file, csv } = play("naval --ai captain,admiral --placement random,edge --games 2000");
  await inspect(file, async (page) => {
    assert.deepEqual(await sections(page), ["matrix", "summary", "distribution", "ships", "shots", "games", "scenario", "reproduce"]);
    pairwise(await table(page), csv("summary.csv"), (shown, row) => {
      assert.deepEqual([shown.AI, shown.placement, shown.median], [row.ai, row.placement, row.shots_p50]);
      assertShows(shown["mean shots"], row.shots_mean);
      assertShows(shown["mean shots"].split("±")[1], row.shots_ci95);
      assertShows(shown.accuracy, 100 * row.accuracy);
    });
    pairwise(await texts(page, "#matrix td[class]"), csv("summary.csv"), (shown, row) => assertShows(shown, row.shots_mean));
    assertShows(await page.textContent("#matrix .note"), csv("equilibrium.csv")[0].equilibrium_shots);
    assert.equal(await page.locator("#ships .board i").count(), 200);
    const longest = (ai) => csv("summary.csv").filter((row) => row.ai === ai).toSorted((x, y) => y.shots_mean - x.shots_mean)[0];
    assert.deepEqual(await texts(page, "#matrix th small"), ["captain", "admiral"].map((ai) => `hide by ${longest(ai).placement}`));
  });
});

test("a duel report shows the win rates and ratings of its CSV files, and names stay text", async () => {
  const { file, csv } = play("run naval.toml --games 2000");
  await inspect(file, async (page) => {
    assert.ok((await page.textContent("h1")).startsWith(`${HOSTILE} is the strongest`));
    assert.equal(await page.locator("script").count(), 0);
    pairwise(await table(page), csv("summary.csv"), (shown, row) => {
      assert.equal(shown.player, row.player);
      assertShows(shown.wins, 100 * row.win_rate);
    });
    pairwise(await texts(page, "#ratings .name"), csv("ratings.csv"), (shown, row) => assert.equal(shown, row.player));
    pairwise(await texts(page, "#ratings .value"), csv("ratings.csv"), (shown, row) => assertShows(shown, row.elo));
    assertShows((await texts(page, "#matrix td[class]"))[0], 100 * csv("summary.csv")[0].win_rate);
  });
});

test("the table of worth can be searched and sorted", async () => {
  const { file, csv } = play("mech built-in --opponents 4 --tactic veteran@1 --games 20");
  await inspect(file, async (page) => {
    const players = () => texts(page, ".sortable tbody tr:visible td:nth-child(2)");
    const ratings = csv("ratings.csv");
    assert.deepEqual(await players(), ratings.map((row) => row.player));
    await page.getByRole("button", { name: /^BV/ }).click();
    assert.deepEqual(await players(), ratings.toSorted((x, y) => x.bv - y.bv).map((row) => row.player));
    await page.getByRole("button", { name: /^BV/ }).click();
    assert.equal((await players())[0], "Atlas AS7-D");
    await page.getByRole("searchbox").fill("hawk PXH");
    assert.deepEqual(await players(), ["Phoenix Hawk PXH-1"]);
    assert.equal(await page.textContent(".sortable output"), "1 of 12");
  });
});

test("the reports of balance and pick open with the scores of their CSV files", async () => {
  for (const [command, id, name] of [
    ["balance mech.toml --margin 0.1 --games 40", "balance", "balance.csv"],
    ["pick --bv 2000 --size 2 --from built-in --tactic veteran@1 --games 16", "picks", "picks.csv"],
  ]) {
    const { file, csv } = play(command);
    await inspect(file, async (page) => {
      assert.equal((await sections(page))[0], id);
      const scores = (await texts(page, `#${id} .value`)).slice(-csv(name).length);
      pairwise(scores, csv(name), (shown, row) => assertShows(shown, 100 * row.score));
    });
  }
});

test("a mech report shows the results and losses of its CSV files, and names stay text", async () => {
  const { file, csv } = play("run mech.toml --games 200");
  await inspect(file, async (page) => {
    const expected = ["summary", "results", "length", "weapons", "heat", "failures", "losses", "games", "scenario", "reproduce"];
    assert.deepEqual(await sections(page), expected);
    assert.equal(await page.locator("script").count(), 0);
    pairwise(await table(page), csv("summary.csv"), (shown, row) => {
      assert.equal(shown.player, row.player);
      assertShows(shown.wins, 100 * row.win_rate);
      assertShows(shown["heat failures"], 100 * row.heat_failure_rate);
    });
    pairwise(await texts(page, "#losses .value"), csv("units.csv"), (shown, row) => assertShows(shown, 100 - 100 * row.survival_rate));
  });
});

test("a round robin of 97 mechs has every rating in under 3 MB", async () => {
  const units = cannonade("list units --kind mech").split("\n").slice(1, -1).map((line) => line.trim().split("  ")[0]);
  const side = (_, index) => `[[side]]\nunits = "${units[index % units.length]}"\n`;
  fs.writeFileSync(path.join(scratch, "many.toml"), `game = "mech"\ntactic = "cadet"\n${Array.from({ length: 97 }, side).join("")}`);
  const { file, csv } = play("run many.toml --games 2");
  assert.ok(fs.statSync(file).size < 3e6);
  await inspect(file, async (page) => {
    pairwise(await texts(page, "#ratings .value"), csv("ratings.csv"), (shown, row) => assertShows(shown, row.elo));
    assert.equal(await page.locator("#value circle").count(), 97);
    const abovePar = (await texts(page, "#value td:nth-child(3)")).map(Number);
    assert.deepEqual(abovePar, abovePar.toSorted((x, y) => y - x));
    assert.ok(abovePar[0] > 0 && abovePar.at(-1) < 0);
  });
});

test("comparisons, sweeps and tunings have their pictures", async () => {
  const compared = play("compare --a admiral --b captain");
  await inspect(compared.file, async (page) => {
    assertShows(await page.textContent("#difference .value"), compared.csv("comparison.csv")[0].difference);
  });
  const swept = play("naval --ai sailor --sweep focus=0..1/0.25 --games 500");
  await inspect(swept.file, async (page) => {
    pairwise(await texts(page, "#sweep-focus circle title"), swept.csv("summary.csv"), (shown, row) => {
      assertShows(shown.replace(`focus=${row.focus}:`, ""), row.shots_mean);
    });
  });
  const tuned = play("tune naval-levels --param focus=0..1 --target shots_mean=65 --games 200");
  await inspect(tuned.file, async (page) => {
    assert.equal(await page.locator("#trials circle").count(), tuned.csv("trials.csv").length);
  });
});

test("a study's page says what it leaves out, and a phone shows its names whole", async () => {
  await inspect(play("naval --ai sailor --sweep focus=0,1 --sweep blunder=0..0.9/0.1 --games 20").file, async (page) => {
    assert.match(await page.textContent("#sweep-focus .note"), /8 of the 10 lines/);
  });
  await inspect(play("exploit --ai captain --count 2 --games 50").file, async (page) => {
    assert.match(await page.textContent("header"), /layouts\.txt stands for the fleets that cannonade exploit/);
  });
  const ladder = play("tune --ai admiral --against captain --param blunder=0..1 --target win_rate=0.3,0.6 --games 200");
  await inspect(ladder.file, async (page) => {
    assert.match(await page.textContent("h1"), /The ladder has 2 rungs/);
  });
  await inspect(play("run mech.toml --robust --games 2").file, async (page) => {
    await page.setViewportSize(PHONE);
    const cut = await page.$$eval("#panel-1 th:first-child", (names) => names.map((name) => name.scrollWidth > name.clientWidth));
    assert.ok(cut.length > 5 && !cut.includes(true));
  });
});

test("of many AIs, the picture keeps the best and says so", async () => {
  const ais = Array.from({ length: 9 }, (_, index) => `sailor:blunder=0.${index + 1}`);
  for (const mode of ["solo", "duel"]) {
    await inspect(play(`naval --mode ${mode} --ai ${ais.toSpliced(3, 0, "density")} --games 200`).file, async (page) => {
      assert.equal((await texts(page, "#distribution .legend li"))[0], "density");
      assert.match(await page.textContent("#distribution .note"), /only the best eight/);
    });
  }
});

test("a report's games open by a click, and its tables keep their names in sight on a phone", async () => {
  const { file, csv } = play("run mech.toml --games 50 --per-game");
  await inspect(file, async (page) => {
    assert.ok(!(await page.innerText("body")).includes("`"));
    await page.getByText("The longest game").first().click();
    const shown = await page.$eval("details[open] iframe", (frame) => frame.contentDocument.querySelector("#log li:last-child").textContent);
    assert.ok(shown.includes(`after ${Math.max(...csv("games.csv").map((row) => row.turns))} turns`));
    await page.setViewportSize(PHONE);
    await page.$eval("#summary .scroll", (table) => table.scrollTo(1000, 0));
    assert.ok((await page.locator("#summary td.row-name").first().boundingBox()).x >= 0);
  });
});

test("the commands of a run with a bot work in its results folder", () => {
  fs.copyFileSync(new URL("../../examples/bot.py", import.meta.url), path.join(scratch, "mine.py"));
  execFileSync(program, ["naval", "--bot", "mine=python3 mine.py", "--ai", "mine", "--games", "3", "--out", "with bot/run"], { cwd: scratch, stdio: "pipe" });
  const folder = path.join(scratch, "with bot/run");
  const report = fs.readFileSync(path.join(folder, "report.html"), "utf8");
  const commands = [...report.split('id="reproduce"')[1].matchAll(/<code>(.*?)<\/code>/g)].slice(0, -1);
  for (const [, command] of commands) {
    const env = { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
    execFileSync("sh", ["-c", command.replaceAll("&gt;", ">").replaceAll("&amp;", "&")], { cwd: folder, env, stdio: "pipe" });
  }
  assert.ok(["again/summary.csv", "first.html"].every((name) => fs.statSync(path.join(folder, name)).size > 0));
});

test("reports of a single game hold no broken figure", async () => {
  for (const command of ["naval", "run naval.toml", "run mech.toml"]) {
    await inspect(play(`${command} --games 1`).file, async (page) => {
      assert.match(await page.textContent("h1"), /too few games/);
    });
  }
});

/** Buttons, keys, the slider and the log all move through the steps. Ends on the last one. */
async function assertSteps(page) {
  const last = (await page.locator("#log li").count()) - 1;
  const isAt = async (step) => {
    assert.equal(await page.textContent("#counter"), `${step} / ${last}`);
    assert.equal(await page.textContent("#log .now"), (await texts(page, "#log li"))[step]);
  };
  const moves = [
    [() => page.click("#next"), 1],
    [() => page.keyboard.press("ArrowRight"), 2],
    [() => page.click("#back"), 1],
    [() => page.fill("#slider", "7"), 7],
    [() => page.keyboard.press("ArrowLeft"), 6],
    [() => page.click("#log li:nth-child(4)"), 3],
    [() => page.keyboard.press("End"), last],
    [() => page.focus("#back").then(() => page.keyboard.press(" ")), last - 1],
    [() => page.click("#first"), 0],
  ];
  for (const [move, step] of moves) {
    await move();
    await isAt(step);
  }
  await page.click("#play");
  await page.locator("#log li:not(:first-child).now").waitFor();
  await page.click("#last");
  await isAt(last);
  assert.ok((await page.textContent("h1")).includes(HOSTILE));
  assert.equal(await page.locator("script").count(), 1);
}

test("the naval viewer steps through the shots of the game", async () => {
  const { file, events } = replay("naval.toml --game 3");
  const end = events.at(-1);
  await inspect(file, async (page) => {
    const marks = (kinds) => page.locator(`.seas g:not(.off) > text:is(${kinds})`).count();
    assert.equal(await marks(".miss, .hit, .sunk"), 0);
    await assertSteps(page);
    assert.equal(await marks(".hit, .sunk"), end.hits_a + end.hits_b);
    assert.equal(await marks(".miss, .hit, .sunk"), end.shots_a + end.shots_b);
    await page.fill("#slider", "5");
    assert.equal(await marks(".miss, .hit, .sunk"), 5);
  });
});

test("the mech viewer steps through the moves and the damage of the game", async () => {
  const { file, events } = replay("mech.toml --game 3");
  await inspect(file, async (page) => {
    const shown = (selector) => page.locator(`g[data-from]:not(.off) ${selector}`).count();
    assert.equal(await page.locator(".hex").count(), 16 * 17);
    assert.deepEqual([await shown(".token"), await shown(".worn"), await shown(".wreck")], [2, 0, 0]);
    await assertSteps(page);
    assert.equal(await shown(".token"), 2);
    assert.ok((await shown(".worn")) > 0);
    assert.equal(await shown(".wreck"), events.filter((it) => it.event === "lost").length);
    assert.equal(await page.locator(".fire").count(), events.filter((it) => ["fire", "strike"].includes(it.event)).length);
  });
});

test("on a phone, a lance's shot is seen with its text and its units, and a reload keeps the step", async () => {
  const lance = (...units) => `[[side]]\nunits = ${JSON.stringify(units)}\n`;
  const sides = lance("Atlas AS7-D", "Jenner JR7-D", "Manticore Heavy Tank") + lance("Awesome AWS-8Q", "Locust LCT-1V", "Panther PNT-9R");
  fs.writeFileSync(path.join(scratch, "lances.toml"), `game = "mech"\nrules = "standard"\nmap = "town,woods"\n${sides}`);
  await inspect(replay("lances.toml --game 0").file, async (page) => {
    await page.setViewportSize(PHONE);
    await page.reload();
    const step = (await texts(page, "#log li")).findLastIndex((text) => /fires .* at [AB]\d/.test(text));
    await page.fill("#slider", String(step));
    const boxes = await page.$$eval(".marks .fresh .arrow, .acting, #log", (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length >= 4);
    assert.ok(boxes.slice(0, 3).every((box) => box.top >= 0 && box.bottom <= PHONE.height && box.left >= 0 && box.right <= PHONE.width));
    assert.ok((await page.locator("g:not(.off) > g > .tag").first().boundingBox()).height >= 10);
    await page.waitForFunction((hash) => location.hash === hash, `#${step}`);
    await page.reload();
    assert.ok((await page.textContent("#counter")).startsWith(`${step} /`));
    assert.match(await page.textContent("#log li:last-child"), /\(Side [AB]\) wins[^]* was lost in turn \d+/);
  });
});

test("the review of a game grades each of its shots", async () => {
  const { file: report, csv } = play("naval --ai admiral --games 1");
  const file = path.join(scratch, "review.html");
  fs.writeFileSync(file, cannonade(`analyse ${path.basename(path.dirname(report))} --game 0 --format html`));
  await inspect(file, async (page) => {
    assert.ok((await page.locator("#log li").count()) > csv("summary.csv")[0].shots_min);
    await page.fill("#slider", "3");
    assert.ok((await page.locator("g:not(.off) .chance").count()) > 0);
  });
});

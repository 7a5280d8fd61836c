const root = document.getElementById("timeline");
const { end, shutdown, events, lanes, charts } = JSON.parse(root.dataset.json);
const AXIS = 58, MARGIN = 14, MOST_ROWS = 20;

// Each line has a dash and a point of its own, so that no reading depends on colour.
const PENS = {
  backdrop: { color: "--gray", width: 0.5, dash: [], fill: true },
  offered: { color: "--gray", width: 1.25, dash: [] },
  first: { color: "--blue", width: 2.25, dash: [], point: 5 },
  second: { color: "--orange", width: 1.75, dash: [6, 3], point: 7, hollow: true },
  third: { color: "--green", width: 2.25, dash: [2, 2], point: 9 },
  fourth: { color: "--purple", width: 1.75, dash: [9, 3, 2, 3], point: 12, hollow: true },
  level: { color: "--blue", width: 1.75, dash: [], fill: true },
  limit: { color: "--ink", width: 1, dash: [6, 4] },
};
const MARKS = { fault: ["--unsure", [1, 3]], stop: ["--ink", []], pool: ["--gray", [4, 3]], deadline: ["--fail", [4, 3]] };

// A far-off end of the grace would squeeze the run into a corner, so it is only pointed to.
const last = Math.max(end, 0.01, ...events.map((event) => event.at).filter((at) => at < end * 1.5));
const whole = [0, last * 1.015];
let view = whole;
let plots = [];

const color = (name) => getComputedStyle(root).getPropertyValue(name).trim();
const round = (value) => String(Number(value.toPrecision(value >= 1000 ? 7 : 3)));
const millis = (value) => (value >= 1000 ? round(value / 1000) + " s" : round(value) + " ms");
const seconds = (value) => Number(value.toFixed(3)) + " s";

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function dataOf({ kind, width, series }) {
  const times = series[0].values.map((_, bin) => (kind === "time" ? bin + 0.5 : bin) * width);
  return [times, ...series.map(({ values }) => values)];
}

function seriesOf(chart, { pen, hidden }) {
  const { color: name, width, dash, fill, point, hollow } = PENS[pen];
  const stroke = color(name);
  const timed = chart.kind === "time";
  return {
    stroke, width, show: !hidden,
    dash: dash.map((length) => length * devicePixelRatio),
    fill: fill ? stroke + "30" : undefined,
    paths: timed ? () => null : uPlot.paths.stepped({ align: 1 }),
    points: { show: timed, size: point, width: 1.25, fill: hollow ? "transparent" : stroke },
  };
}

function drawEvents(plot) {
  const { ctx, bbox } = plot;
  const x = (time) => plot.valToPos(time, "x", true);
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  // One path, so that overlapping faults do not darken each other.
  ctx.beginPath();
  for (const { kind, at, until } of events) {
    if (kind === "fault") ctx.rect(x(at), bbox.top, x(until) - x(at), bbox.height);
  }
  ctx.fillStyle = color("--shade");
  ctx.fill();
  ctx.lineWidth = devicePixelRatio;
  for (const { kind, at, ofReplica } of events) {
    if (ofReplica && kind === "pool") continue;
    ctx.strokeStyle = color(MARKS[kind][0]);
    ctx.setLineDash(MARKS[kind][1].map((length) => length * devicePixelRatio));
    ctx.beginPath();
    ctx.moveTo(Math.round(x(at)), bbox.top);
    ctx.lineTo(Math.round(x(at)), bbox.top + bbox.height);
    ctx.stroke();
  }
  ctx.restore();
}

function zoomToSelection(plot) {
  const { left, width } = plot.select;
  if (width < 4) return;
  plot.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
  show(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
}

function plotOf(chart) {
  const legend = legendOf(chart, (series) => plot.setSeries(chart.series.indexOf(series) + 1, { show: !series.hidden }));
  const figure = element("div", "chart", element("div", "chart-head", element("h3", "", chart.title), legend));
  const axis = { stroke: color("--quiet"), font: "11px system-ui, sans-serif", ticks: { show: false }, gap: 7 };
  const grid = { stroke: color("--line"), width: 1 };
  const labels = (format) => (_, ticks) => ticks.map(format);
  const wholeNumbers = Array.from({ length: 27 }, (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3));
  root.append(figure);
  const plot = new uPlot({
    width: root.clientWidth,
    height: chart.kind === "rate" ? 190 : 115,
    padding: [8, MARGIN, 0, 0],
    scales: { x: { time: false, range: () => view }, y: { range: (_, low, high) => [0, (high || 1) * 1.12] } },
    axes: [
      { ...axis, size: 22, space: 60, grid: { show: false }, values: labels(seconds) },
      { ...axis, size: AXIS, space: 22, grid, values: labels(chart.kind === "time" ? millis : round),
        ...(chart.kind === "level" && { incrs: wholeNumbers }) },
    ],
    series: [{}, ...chart.series.map((series) => seriesOf(chart, series))],
    legend: { show: false },
    cursor: {
      y: false, points: { show: false }, drag: { setScale: false },
      sync: { key: "time", setSeries: false, filters: { pub: (type) => type === "mousemove" } },
    },
    hooks: { drawAxes: [drawEvents], setSelect: [zoomToSelection], setCursor: [(at) => showValues(legend, chart, at)] },
  }, dataOf(chart), figure);
  plot.over.ondblclick = () => show(...whole);
  plot.root.setAttribute("role", "img");
  plot.root.setAttribute("aria-label", chart.title);
  return plot;
}

// A row for each event, so that labels a millisecond apart do not collide.
function drawEventRows() {
  const strip = root.querySelector(".events");
  const width = strip.clientWidth;
  const x = (time) => Math.max(0, Math.min(width, ((time - view[0]) / (view[1] - view[0])) * width));
  const own = events.filter((event) => !event.ofReplica);
  const rows = own.length > MOST_ROWS ? own.filter(({ kind }) => kind === "stop" || kind === "deadline") : own;
  strip.replaceChildren();
  for (const { label, kind, at, until } of rows) {
    const [before, after] = [until < view[0], at > view[1]];
    const time = element("small", "", ` at ${seconds(at)}${after ? " →" : ""}`);
    const text = element("span", "", before ? "← " : "", label, time);
    const mark = Object.assign(element("i", ""), { hidden: before || after });
    strip.append(element("div", "event " + kind, mark, text));
    mark.style.left = x(at) + "px";
    mark.style.width = x(until) - x(at) + "px";
    const needs = text.offsetWidth + 1;
    text.style.left = (x(at) + needs <= width ? x(at) : Math.max(0, x(at) - needs)) + "px";
  }
  drawLanes(root.querySelector(".lanes"), lanes, view);
  document.getElementById("view").value = `${seconds(view[0])} to ${seconds(view[1])}`;
}

function show(from, to) {
  const span = Math.min(whole[1], Math.max(to - from, charts[0].width * 5));
  const start = Math.max(0, Math.min((from + to - span) / 2, whole[1] - span));
  view = [start, start + span];
  plots.forEach((plot) => plot.setData(plot.data));
  drawEventRows();
}

function build() {
  plots.forEach((plot) => plot.destroy());
  root.replaceChildren(element("div", "events"), element("div", "lanes"));
  plots = charts.map(plotOf);
  drawEventRows();
}

function move(left, right) {
  const span = view[1] - view[0];
  show(view[0] + left * span, view[1] + right * span);
}

const actions = {
  whole: () => show(...whole),
  shutdown: () => {
    const pad = (shutdown[1] - shutdown[0]) * 0.1;
    show(shutdown[0] - pad, shutdown[1] + pad);
  },
  closer: () => move(0.25, -0.25),
  wider: () => move(-0.5, 0.5),
  earlier: () => move(-0.4, -0.4),
  later: () => move(0.4, 0.4),
};
Object.entries(actions).forEach(([id, action]) => (document.getElementById(id).onclick = action));
document.getElementById("shutdown").hidden = !shutdown;
matchMedia("(prefers-color-scheme: dark)").onchange = build;
// No script runs while a page is laid out for paper, so the charts take their width for it before.
addEventListener("beforeprint", build);
addEventListener("afterprint", build);
build();
new ResizeObserver(() => plots[0].width !== root.clientWidth && requestAnimationFrame(build)).observe(root);

// The log opens a few lines above the first event.
const firstEvent = [...document.querySelectorAll(".log .note")].find((note) => note.firstChild.textContent);
firstEvent?.parentElement.scrollTo(0, firstEvent.offsetTop - 100);

// A chart's legend, in one module with timeline.js. Each entry is a button that hides its line.
function swatch(chart, pen) {
  const { color: name, width, dash, fill, point, hollow } = PENS[pen];
  const svg = (tag, attributes) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    Object.entries(attributes).forEach(([key, value]) => made.setAttribute(key, value));
    return made;
  };
  const stroke = color(name);
  const box = svg("svg", { width: chart.kind === "time" ? 14 : 24, height: 14, stroke });
  if (chart.kind === "time") box.append(svg("circle", { cx: 7, cy: 7, r: point / 2 - 0.5, fill: hollow ? "none" : stroke }));
  else if (fill) box.append(svg("rect", { x: 1, y: 2, width: 22, height: 10, fill: stroke + "30" }));
  else box.append(svg("path", { d: "M0 7H24", "stroke-width": width, "stroke-dasharray": dash.join(" ") }));
  return box;
}

function legendOf(chart, redraw) {
  const entries = chart.series.map((series) => {
    const button = element("button", "", swatch(chart, series.pen), series.label, element("b", ""));
    button.ariaPressed = !series.hidden;
    button.onclick = () => {
      series.hidden = !series.hidden;
      button.ariaPressed = !series.hidden;
      redraw(series);
    };
    return button;
  });
  return Object.assign(element("div", "legend", ...entries), { role: "group", ariaLabel: "Lines of " + chart.title });
}

// Beside each entry, its value under the pointer.
function showValues(legend, chart, { cursor, data }) {
  legend.querySelectorAll("b").forEach((place, i) => {
    const value = chart.series[i].pen === "limit" ? null : data[i + 1][cursor.idx];
    place.textContent = value == null ? "" : " " + (chart.kind === "time" ? millis : round)(value);
  });
}

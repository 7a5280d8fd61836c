// A lane for each replica, in one module with timeline.js. Each phase has a pattern of its own,
// so that no reading depends on colour.
const EXIT = "●", KILLED = "✕";

function drawLanes(box, lanes, [from, to]) {
  if (lanes.length === 0) return;
  const share = (time) => Math.max(0, Math.min(100, ((time - from) / (to - from)) * 100));
  const key = ["starting", "serving", "preStop", "stopping"]
    .map((name) => element("li", "", element("i", "phase " + name), " " + name));
  box.replaceChildren(
    ...lanes.map(({ name, story, phases, exit }) => {
      const track = element("div", "track");
      for (const phase of phases.filter((it) => it.to > from && it.from < to)) {
        const bar = element("div", "phase " + phase.name, element("span", "", phase.name));
        bar.title = `${phase.name} from ${seconds(phase.from)} to ${seconds(phase.to)}`;
        bar.style.left = share(phase.from) + "%";
        bar.style.width = share(phase.to) - share(phase.from) + "%";
        track.append(bar);
      }
      if (exit && exit.at >= from && exit.at <= to) {
        track.append(element("span", "end", exit.killed ? KILLED : EXIT));
        track.lastChild.style.left = share(exit.at) + "%";
      }
      return element("div", "lane", element("p", "", element("b", "", name), " " + story), track);
    }),
    element("ul", "key", ...key, element("li", "", EXIT + " exit"), element("li", "", KILLED + " SIGKILL")));
  // Half a word would only hide the pattern.
  for (const word of box.querySelectorAll(".track .phase span")) {
    word.hidden = word.offsetWidth + 12 > word.parentElement.clientWidth;
  }
}

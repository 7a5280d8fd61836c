// Builds only the rows that are asked for, so that a page with 100,000 lost tasks opens at once.
const FIRST = 5, MORE = 100;
const search = document.querySelector("#search input");
const causes = [...document.querySelectorAll(".lost")].map((card) => ({ card, ...JSON.parse(card.dataset.json) }));

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function row([id, ...life], steps) {
  const story = element("td");
  for (let i = 0; i < life.length; i += 2) {
    const time = element("time", (life[i + 1] / 1000).toFixed(3) + " s");
    story.append(element("span", steps[life[i]], " ", time));
  }
  return element("tr", element("th", id), story);
}

function list(card, steps, found, shown) {
  card.hidden = found.length === 0;
  card.querySelector("tbody").replaceChildren(...found.slice(0, shown).map((task) => row(task, steps)));
  const more = card.querySelector("button");
  more.hidden = found.length <= shown;
  more.textContent = `Show more (${found.length - shown} left)`;
  more.dataset.onPaper = `and ${found.length - shown} more, whose ids are in report.json`;
  more.onclick = () => list(card, steps, found, shown + MORE);
}

function find() {
  const wanted = search.value.trim();
  let matches = 0;
  for (const { card, tasks, steps } of causes) {
    // The task with this very id comes before those whose ids only hold it.
    const found = tasks.filter(([id]) => id.includes(wanted)).sort(([a], [b]) => (b === wanted) - (a === wanted));
    list(card, steps, found, FIRST);
    matches += found.length;
  }
  const count = matches === 0 ? "No lost task has" : matches === 1 ? "1 lost task has" : matches + " lost tasks have";
  const rest = document.querySelector(".left-out") ? " More are in report.json, which is not searched." : "";
  document.querySelector("#search output").value = wanted && `${count} an id with "${wanted}".${rest}`;
}

if (search) {
  // A browser that fills the box in after Back tells no script, so the page keeps the text itself.
  search.value = history.state?.search ?? "";
  const remember = () => history.replaceState({ search: search.value }, "");
  addEventListener("hashchange", remember);
  search.oninput = () => {
    find();
    remember();
  };
  find();
}

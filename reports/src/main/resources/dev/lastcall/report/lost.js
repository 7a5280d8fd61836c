// Builds only the rows that are asked for, so that a page with 100,000 lost tasks opens at once.
for (const card of document.querySelectorAll(".lost")) {
  const { tasks, steps } = JSON.parse(card.dataset.json);
  const search = card.querySelector("input");
  const more = card.querySelector("button");
  let shown = 5;

  const element = (tag, ...children) => {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  };

  const row = ([id, ...life]) => {
    const story = element("td");
    for (let i = 0; i < life.length; i += 2) {
      const time = element("time", (life[i + 1] / 1000).toFixed(3) + " s");
      story.append(element("span", steps[life[i]], " ", time));
    }
    return element("tr", element("th", id), story);
  };

  const draw = () => {
    const wanted = search.value.trim();
    const found = tasks.filter(([id]) => id.includes(wanted));
    card.querySelector("tbody").replaceChildren(...found.slice(0, shown).map(row));
    more.hidden = found.length <= shown;
    more.textContent = `Show more (${found.length - shown} left)`;
  };

  search.oninput = draw;
  more.onclick = () => {
    shown += 100;
    draw();
  };
  draw();
}

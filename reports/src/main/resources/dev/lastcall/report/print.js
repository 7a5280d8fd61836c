// Paper cannot be unfolded, and is never dark.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open], .minor)")];
  folded.forEach((details) => (details.open = true));
  document.documentElement.classList.add("paper");
});
addEventListener("afterprint", () => {
  folded.forEach((details) => (details.open = false));
  document.documentElement.classList.remove("paper");
});

// Filters each list of mistakes. Every word typed must occur; case and accents do not matter.
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

for (const list of document.querySelectorAll(".mistakes")) {
  const [search, kind, count] = ["input", "select", "output"].map((tag) => list.querySelector(tag));
  const items = [...list.querySelectorAll("li")].map((item) => ({
    item,
    text: plain([...item.querySelectorAll("[data-text]")].map((part) => part.textContent).join(" ")),
  }));
  const filter = () => {
    const words = plain(search.value).split(/\s+/);
    for (const { item, text } of items) {
      const ofKind = !kind.value || item.classList.contains(kind.value);
      item.hidden = !(ofKind && words.every((word) => text.includes(word)));
    }
    count.value = `${items.filter(({ item }) => !item.hidden).length} of ${items.length}`;
  };
  list.addEventListener("input", filter);
  filter();
}

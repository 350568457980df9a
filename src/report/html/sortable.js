// Makes the table before this script searchable, and sortable by a click on a heading.
(() => {
  "use strict";
  const box = /** @type {HTMLElement} */ (document.currentScript?.previousElementSibling);
  const search = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const count = /** @type {HTMLOutputElement} */ (box.querySelector("output"));
  const body = /** @type {HTMLTableSectionElement} */ (box.querySelector("tbody"));
  const headings = [...box.querySelectorAll("th")];
  const rows = [...body.rows];
  const texts = rows.map((row) => [...row.querySelectorAll("td:not(.number)")].map((cell) => cell.textContent).join(" ").toLowerCase());

  function narrow() {
    const words = search.value.toLowerCase().split(/\s+/);
    rows.forEach((row, index) => (row.hidden = !words.every((word) => texts[index].includes(word))));
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  }

  /** @param {HTMLElement} heading @param {number} column */
  function sort(heading, column) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    const isNumber = heading.classList.contains("number");
    const keyed = rows.map((row) => {
      const text = row.cells[column].textContent ?? "";
      return { row, text, number: parseFloat(text.replaceAll(",", "")) || 0 };
    });
    const collator = new Intl.Collator(undefined, { numeric: true });
    keyed.sort((x, y) => sign * (isNumber ? x.number - y.number : collator.compare(x.text, y.text)));
    body.replaceChildren();
    keyed.forEach(({ row }) => body.append(row));
    headings.forEach((other) => other.removeAttribute("aria-sort"));
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
  }

  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.addEventListener("click", () => sort(heading, column));
    heading.append(button);
  });
  search.addEventListener("input", narrow);
  search.hidden = false;
  narrow();
})();

// Shows a page's `.item` cards one at a time. The probe and the screener both use it.

export class Deck {
  constructor(onShow = () => {}) {
    this.cards = [...document.querySelectorAll(".item")];
    this.onShow = onShow;
    document.getElementById("back").onclick = () => this.show(this.at - 1);
  }

  get card() {
    return this.cards[this.at];
  }

  /** Past the last card comes the one with the id "end". */
  show(at) {
    this.at = Math.max(0, Math.min(at, this.cards.length));
    for (const card of this.cards) card.hidden = card !== this.card;
    document.getElementById("end").hidden = Boolean(this.card);
    document.getElementById("done").value = this.at;
    document.getElementById("back").disabled = !this.at;
    this.onShow(this.card);
  }
}

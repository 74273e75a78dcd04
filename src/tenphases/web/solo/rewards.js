/**
 * The card backs and table felts that stars on the path unlock. `styles/rewards.css` draws them.
 */
import { h } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { say } from "../core/words.js";
import { BACK, cardFace } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { icon } from "../parts/icons.js";
import { own } from "../phone/own.js";
import { results } from "../phone/results.js";
import { starCount } from "./stars.js";

/** @typedef {{kind: "card-back" | "felt", name: string, stars: number}} Reward */

/**
 * The rewards in the order in which they unlock, each with the stars that it needs.
 * @type {Reward[]}
 */
const REWARDS = [
  { kind: "card-back", name: "usual", stars: 0 },
  { kind: "felt", name: "usual", stars: 0 },
  { kind: "card-back", name: "waves", stars: 3 },
  { kind: "felt", name: "sea", stars: 8 },
  { kind: "card-back", name: "sunrise", stars: 15 },
  { kind: "felt", name: "plum", stars: 24 },
  { kind: "card-back", name: "night", stars: 34 },
  { kind: "felt", name: "oak", stars: 45 },
  { kind: "card-back", name: "crown", stars: 57 },
];

/** Return the button that opens the rewards sheet. Its label shows the next reward to earn. */
export function rewardsButton() {
  const stars = starCount();
  const next = REWARDS.find((reward) => reward.stars > stars);
  const about = next && h("small", null, say("page.rewards.next", { count: next.stars - stars }));
  const label = [next && sample(next), h("span", null, say("page.rewards"), about)];
  return button("plain", label, showRewards, { class: { "to-rewards": true } });
}

/**
 * Return a button for each reward that this game's stars have earned.
 * @param {string} code
 */
export function newRewards(code) {
  const all = results();
  const place = all.findIndex((each) => each.code === code);
  const [before, after] = [place, place + 1].map((end) =>
    starCount(all.slice(0, Math.max(end, 0))),
  );
  return REWARDS.filter(({ stars }) => before < stars && stars <= after).map((reward) =>
    button("plain", [sample(reward), say(`page.rewards.new.${reward.kind}`)], showRewards, {
      class: { "to-rewards": true },
    }),
  );
}

function showRewards() {
  openSheet(() => {
    const stars = starCount();
    const ofKind = (/** @type {Reward["kind"]} */ kind) => {
      const title = say(`page.rewards.${kind}`);
      const choices = REWARDS.filter((each) => each.kind === kind).map((each) =>
        choice(each, stars),
      );
      return [
        h("h3", null, title),
        h("div.rewards", { role: "group", "aria-label": title }, choices),
      ];
    };
    return {
      title: say("page.rewards"),
      body: [
        h("p.aside", null, say("page.rewards.about", { count: stars })),
        ofKind("card-back"),
        ofKind("felt"),
      ],
    };
  });
}

/**
 * Return a button that selects a reward, disabled while the reward is locked.
 * @param {Reward} reward
 * @param {number} stars How many stars this person has.
 */
function choice(reward, stars) {
  const { kind, name } = reward;
  const isLocked = stars < reward.stars;
  const price = say("page.stars", { count: reward.stars });
  return h(
    "button",
    {
      type: "button",
      disabled: isLocked,
      "aria-pressed": name === (own.get(kind) ?? "usual"),
      onclick: () => own.set(kind, name === "usual" ? null : name),
    },
    sample(reward),
    say(`page.reward.${name}`),
    isLocked && h("small", { role: "img", "aria-label": price }, icon("star"), reward.stars),
  );
}

/** @param {Reward} reward */
function sample({ kind, name }) {
  return h(
    "span.reward-sample",
    { [`data-${kind}`]: name },
    kind === "card-back" && cardFace(BACK),
  );
}

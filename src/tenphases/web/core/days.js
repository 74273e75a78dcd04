/** Days of this device's calendar, written like `2027-01-31`, so that they sort as text. */
import { language } from "./words.js";

/** @param {Date} moment */
export function dayOf(moment) {
  return moment.toLocaleDateString("sv");
}

export function today() {
  return dayOf(new Date());
}

/**
 * Return noon of `day` as a `Date`. Daylight saving never moves noon to another day.
 * @param {string} day
 */
export function noonOf(day) {
  return new Date(`${day}T12:00`);
}

/**
 * Return the day that is `days` after `day`.
 * @param {string} day
 * @param {number} days Negative for an earlier day.
 */
export function dayAfter(day, days = 1) {
  const noon = noonOf(day);
  noon.setDate(noon.getDate() + days);
  return dayOf(noon);
}

/**
 * Return a day in words, like "31 January".
 * @param {string} day
 */
export function dayName(day) {
  return noonOf(day).toLocaleDateString(language, { day: "numeric", month: "long" });
}

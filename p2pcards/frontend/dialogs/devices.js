// This dialog moves the player to another device, with no key copied, and lists their links.

import { h } from "../core/dom.js";
import { send } from "../core/link.js";
import { model, openDialog, redraw, showToast } from "../core/state.js";
import { choice, closeDialog, dialog, submitting } from "../core/widgets.js";
import { t } from "../core/words.js";
import { linkList } from "../lobby/members.js";

/** @type {"old" | "new"} */
let thisDevice = "old";

/** Draw the settings' way into the dialog. */
export function devicesSetting() {
  const onclick = () => {
    delete model.move_answer;
    openDialog(devicesDialog);
  };
  return h(
    "div.setting",
    {},
    h("span", {}, t("Your devices"), h("small", {}, t("Go on with a new phone or laptop."))),
    h("button.small", { onclick }, t("Change device")),
  );
}

function devicesDialog() {
  const { members } = model;
  if (!members) return null;
  const choose = (/** @type {typeof thisDevice} */ chosen) => {
    thisDevice = chosen;
    redraw();
  };
  /** @type {[typeof thisDevice, string][]} */
  const sides = [
    ["old", t("The old one")],
    ["new", t("The new one")],
  ];
  return dialog(
    "devices",
    t("Your devices"),
    h("p.muted", {}, t("Each device has a key of its own. Link the two, and your matches on both count as one player's.")),
    choice(t("This device is"), sides, thisDevice, choose),
    thisDevice === "old" ? onTheOldDevice(members) : onTheNewDevice(members),
    members.own_links.length > 0 &&
      h("section", {}, h("h3", {}, t("Linked keys")), linkList(members.own_links)),
  );
}

/** @param {Members} members */
function onTheOldDevice({ others }) {
  const moveTo = (/** @type {string} */ key) => {
    send("moveto", { key });
    closeDialog();
    showToast(t("Now agree on the new device."));
  };
  const takeCode = (/** @type {string} */ code) => {
    delete model.move_answer;
    send("movebytext", { code });
  };
  const buttons = others.map(({ name, key }) =>
    h("button", { key, onclick: () => moveTo(key) }, name),
  );
  return [
    h(
      "section",
      { key: "old" },
      h("h3", {}, t("At a table")),
      others.length
        ? [h("p.muted", {}, t("Which of these is your new device?")), h("div.names", {}, buttons)]
        : h("p.muted", {}, t("Sit at one table with both devices, and choose the new one here.")),
    ),
    h(
      "section",
      { key: "old by text" },
      h("h3", {}, t("Or by message")),
      pasteForm(t("The new device's code"), t("Link the two"), takeCode),
      model.move_answer && toCopy(t("Send this answer back to the new device"), model.move_answer),
    ),
  ];
}

/** @param {Members} members */
function onTheNewDevice({ code }) {
  const takeAnswer = (/** @type {string} */ answer) => send("acceptmove", { answer });
  return h(
    "section",
    { key: "new" },
    h("p.muted", {}, t("If both are at one table, start on the old device. Otherwise:")),
    toCopy(t("Send this code to the old device"), code),
    pasteForm(t("The old device's answer"), t("Link the two"), takeAnswer),
    h("small", {}, t("Your past matches come when you next sit with a laptop that has them.")),
  );
}

/** @param {string} label @param {string} action @param {(text: string) => void} take */
function pasteForm(label, action, take) {
  const field = { required: true, maxlength: 1000, autocomplete: "off", autocapitalize: "off" };
  const onsubmit = submitting((text, form) => {
    take(text);
    form.reset();
  });
  return h(
    "form.to-paste",
    { onsubmit },
    h("label", {}, h("span", {}, label), h("input", field)),
    h("button.primary", {}, action),
  );
}

/** @param {string} label @param {string} text */
function toCopy(label, text) {
  const copy = (/** @type {{currentTarget: HTMLElement}} */ { currentTarget }) => {
    currentTarget.parentElement?.querySelector("input")?.select();
    // A phone's page is plain HTTP, and has no other way to the clipboard.
    if (document.execCommand("copy")) showToast(t("Copied."));
  };
  return h(
    "div.to-paste",
    { key: text },
    h("label", {}, h("span", {}, label), h("input", { readonly: true, value: text })),
    h("button", { onclick: copy }, t("Copy")),
  );
}

import { count, el, note, section, table } from "report/dom";

export function showLamps(checks, census, map) {
  const heads = checks.map(({ check, meaning }) => [check, note(meaning)]);
  const rows = census.map(({ stepper }) => [el("b", {}, stepper), ...checks.map((check) => cell(check, stepper, map))]);
  const about = note(
    "Each run's stepper, drag, gravity and step also drive probe bodies that feel no walls, thrust or lift. ",
    "A share counts the runs that could be judged.",
  );
  section("lamps", "The five checks", about, table(["", ...heads], rows));
}

function cell({ column, lamps }, stepper, map) {
  const light = (state, sign) => el("span", { className: `lamp ${state}` }, sign);
  const lamp = lamps.find((candidate) => candidate.stepper === stepper);
  if (!lamp?.share) return [light("off", "–"), lamp ? "not judged" : "not stored"];
  if (lamp.failed === 0) return [light("passes", "✓"), `${lamp.share} pass`];
  const where = lamp.where.length > 0 ? `, all with ${lamp.where.join(", ")}` : "";
  return [
    light("fails", "✕"),
    `${lamp.share} pass`,
    note(
      `${count(lamp.failed)} ${lamp.failed === 1 ? "fails" : "fail"}${where}; the first is config_id ${lamp.example}.`,
    ),
    map.has(column) && el("button", { type: "button", onclick: () => map.colourBy(column) }, "show on the map"),
  ];
}

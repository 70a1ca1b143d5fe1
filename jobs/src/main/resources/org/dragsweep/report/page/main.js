import { showBoundaries } from "report/boundaries";
import { showLamps } from "report/lamps";
import { showMap } from "report/map";
import { showStudy } from "report/study";
import { showSummary } from "report/summary";

const data = JSON.parse(document.getElementById("data").textContent);

showSummary(data.summary, data.regimes);
if (data.cube) {
  const map = await showMap(data);
  showLamps(data.lamps, data.summary.census, map);
}
if (data.boundaries) await showBoundaries(data.boundaries, data.regimes);
showStudy(data.study);
document.body.classList.add("ready");

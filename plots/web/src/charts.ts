// The chart library: only the parts of ECharts that the displays use, and the code that drives them.
import { BarChart, CustomChart, HeatmapChart, LineChart } from "echarts/charts";
import {
  DataZoomInsideComponent,
  DataZoomSliderComponent,
  GridComponent,
  TooltipComponent,
  VisualMapContinuousComponent,
} from "echarts/components";
import { use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { startHeat, startPlot } from "./plot";
import { keepAlive } from "./stage";
import { TimelineView } from "./timeline";
import { Zoom } from "./zoom";

use([BarChart, CustomChart, HeatmapChart, LineChart, CanvasRenderer]);
use([DataZoomInsideComponent, DataZoomSliderComponent, GridComponent, TooltipComponent, VisualMapContinuousComponent]);

window.warplabMount = (root, charts) => {
  let zoom: Zoom | undefined; // one for all the display's timelines
  for (const { host, live } of charts) {
    if (live.timeline) {
      zoom ??= new Zoom(live.timeline.from, live.timeline.to);
      const view = new TimelineView(host, live, live.timeline, zoom);
      keepAlive(root, host, live.height, (chart, theme) => view.start(chart, theme));
    } else {
      keepAlive(root, host, live.height, (chart, theme) => (live.kind === "heat" ? startHeat : startPlot)(chart, theme, live));
    }
  }
};

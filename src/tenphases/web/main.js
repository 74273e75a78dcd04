import { start } from "./app.js";
import { serverHost } from "./server/host.js";

await start(serverHost);

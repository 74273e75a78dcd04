import { start } from "./app.js";
import { hasOldKeys } from "./phone/storage.js";
import { serverBackend } from "./server/backend.js";

if (hasOldKeys()) (await import("./phone/upgrade.js")).upgradeStorage();
await start(serverBackend);

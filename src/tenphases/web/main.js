import { start } from "./app.js";
import { upgradeStorage } from "./phone/upgrade.js";
import { serverBackend } from "./server/backend.js";

upgradeStorage();
await start(serverBackend);

import { start } from "./app.js";
import { serverBackend } from "./server/backend.js";

await start(serverBackend);

// The worker that runs one command of formic, and posts the file that it wrote or else its complaint.

import { fs, path, process, standardError } from "./files.js";
import { run } from "./module.js";

onmessage = ({ data: job }) => {
  Object.assign(globalThis, { job, fs, path, process, standardError });
  void run(job.module);
};

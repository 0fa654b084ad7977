import type { TaskName, TaskResult } from '../domain/tasks.ts';
import type { Factmend, ScreenCallOptions } from './factmend.ts';

/** For a request from outside the program, which the library validates. By default it may name no file. */
export function runTask(
  factmend: Factmend,
  task: TaskName,
  request: unknown,
  options?: ScreenCallOptions,
): Promise<TaskResult> {
  return factmend[task](request as never, { files: false, ...options });
}

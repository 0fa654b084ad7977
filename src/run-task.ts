import type { TaskName, TaskResult } from '../domain/tasks.ts';
import type { CallOptions, Factmend } from './create-factmend.ts';

/** For a request from outside the program, which the library validates. */
export function runTask(
  factmend: Factmend,
  task: TaskName,
  request: unknown,
  options?: CallOptions,
): Promise<TaskResult> {
  return factmend[task](request as never, options);
}

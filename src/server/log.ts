import { LOG_LEVELS } from '../../domain/server-settings.ts';

export type LogLevel = (typeof LOG_LEVELS)[number];

/** No field may hold a user's text, nor a message that could quote it. */
export type Log = (level: LogLevel, event: string, fields?: object) => void;

/** When nothing reads the log, lines are dropped rather than kept in memory. */
const MAX_UNREAD_BYTES = 1e6;

/** Writes JSON lines to stderr. */
export function createLog(least: LogLevel): Log {
  return (level, event, fields) => {
    if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(least)) return;
    if (process.stderr.writableLength > MAX_UNREAD_BYTES) return;
    process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, event, ...fields })}\n`);
  };
}

import { isCancel } from '@clack/prompts';

/** What a prompt gives, or nothing if the person leaves it, which Ctrl-D also does. */
export async function leavable<Answer>(
  prompt: (signal: AbortSignal) => Promise<Answer | symbol>,
): Promise<Answer | undefined> {
  const leave = new AbortController();
  const leaveOnCtrlD = (data: Buffer): void => {
    if (data.includes(4)) leave.abort();
  };
  process.stdin.on('data', leaveOnCtrlD);
  try {
    const answer = await prompt(leave.signal);
    return isCancel(answer) ? undefined : (answer as Answer);
  } finally {
    process.stdin.off('data', leaveOnCtrlD).pause();
  }
}

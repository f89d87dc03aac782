import { useState } from 'preact/hooks';

/** A function that has the component drawn again, for state that is kept outside it. */
export function useRedraw(): () => void {
  const [, setMark] = useState({});
  return () => setMark({});
}

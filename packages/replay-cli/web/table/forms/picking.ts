/** How a picture takes part in filling a form. */
import { createContext } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';

/** The items of the blank that is being filled in. */
export interface Picking {
  readonly items: readonly unknown[];
  /** The places of those that are picked, where several can be. */
  readonly picked?: readonly number[] | undefined;
  readonly onPress: (place: number) => void;
}

/** What the picture beside the options has. */
export interface Pictured {
  readonly hasDecision: (decision: unknown) => boolean;
  readonly hasItems: (items: readonly unknown[]) => boolean;
  readonly offer: (picking: Picking | undefined) => void;
}

export const PicturedContext = createContext<Pictured>({ hasDecision: () => false, hasItems: () => false, offer() {} });

/** Lets the picture pick these items for as long as the caller is shown. It says whether the picture has them all. */
export function usePictureToPick(picking: Picking): boolean {
  const { offer, hasItems } = useContext(PicturedContext);
  useLayoutEffect(() => {
    offer(picking);
    return () => offer(undefined);
  }, [picking.items, picking.picked]);
  return hasItems(picking.items);
}

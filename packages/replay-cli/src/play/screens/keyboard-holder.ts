import { haveOwnViews, type People } from './people.js';

/** Who has the keyboard, so that no view is shown before its owner has said that they are there. */
export class KeyboardHolder {
  #seat: number | undefined;

  /** Gives a seat the keyboard, and says whether it has taken it. `waitFor` is called if it must change hands. */
  async giveTo(people: People, seat: number, waitFor: (request: string) => Promise<boolean>): Promise<boolean> {
    if (seat === this.#seat || !haveOwnViews(people)) return true;
    if (!(await waitFor(`Hand the keyboard to ${people.position.seats[seat]!.name}, who presses Enter.`))) return false;
    this.#seat = seat;
    return true;
  }
}

/** What the page says above a game that it keeps. */
import { isLeft, isRight } from 'fp-ts/lib/Either.js';
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { formatProblem, type Problem, ProblemError } from '#core/problem';
import { ask, attempt } from '../parts/dialogs.js';
import { messageOf, Warning } from '../parts/errors.js';
import { download } from '../parts/files.js';
import { SeatList } from '../table/seats.js';
import { mayKnowAll } from '../viewer/shown.js';
import type { Keeper } from './keeper.js';
import { findBots, type LocalGame } from './local-game.js';
import { audienceAt, playersAt } from './people.js';

/** Asks who is to play each seat whose bot is missing. Until then the seat stays a bot's, and its secrets hidden. */
function missingBots(game: LocalGame): JSX.Element[] {
  const { recording } = game;
  return findBots(recording).flatMap((bot, seat) =>
    isLeft(bot) && game.inProgress ? (
      <Warning key={seat}>
        {formatProblem(bot.left)}
        <SeatList
          game={recording.game}
          name={`Who plays ${recording.match.seats[seat]!.name} now? `}
          player={playersAt(recording)[seat]!}
          onChange={(player) => attempt(() => game.seat({ [seat]: player }))}
        />
      </Warning>
    ) : (
      []
    ),
  );
}

/** An error can quote any secret, so where there are some it is shown only on request. */
function Failure({ problem, isOpen }: { readonly problem: Problem; readonly isOpen: boolean }): JSX.Element {
  const [isAskedFor, setAskedFor] = useState(false);
  const { record } = problem;
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, []);
  return (
    <Warning>
      {isOpen || isAskedFor ? (
        `The game has stopped: ${messageOf(new ProblemError(problem))}`
      ) : (
        <>
          The game has stopped. The error may tell a secret.{' '}
          <button onClick={() => setAskedFor(true)}>Show the error</button>
        </>
      )}{' '}
      {record && <button onClick={() => download('failure.jsonl', record)}>Save the failed record</button>}
    </Warning>
  );
}

export function Notices({ keeper }: { readonly keeper: Keeper }): JSX.Element {
  const { ui, game, storageWarning } = keeper;
  const { warning, original, aside } = keeper.notes;
  const saveButton = (text: string): JSX.Element => (
    <button onClick={() => download(`${ui.game.name}.jsonl`, text)}>Save its record</button>
  );
  async function giveUp(text: string): Promise<void> {
    const body = <p>Its moves are lost unless you have saved it.</p>;
    if (await ask('Give up that record?', body, ['Give it up', 'Cancel'])) keeper.giveUp(text);
  }
  const failure = game && findBots(game.recording).every((bot) => isRight(bot)) && game.failure;
  return (
    <>
      {storageWarning && <Warning>{storageWarning}</Warning>}
      {warning && (
        <Warning>
          {warning} {original && !aside.includes(original) && saveButton(original)}
        </Warning>
      )}
      {aside.map((text) => (
        <Warning key={text}>
          A record with moves that are not in this game has been put aside. It is tried again after each edit of the
          rules. {saveButton(text)} <button onClick={() => attempt(() => giveUp(text))}>Give it up…</button>
        </Warning>
      ))}
      {game && missingBots(game)}
      {failure && (
        <Failure key={failure} problem={failure} isOpen={mayKnowAll(audienceAt(game), game.recording.game)} />
      )}
    </>
  );
}

/** How the page says that something went wrong. */
import { Component, type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { ProblemError } from '#core/problem';
import { explain } from '../../src/terminal/explain-problem.js';

const NO_NODE = /\b(process|Buffer|require|__dirname) is not defined/;

/** A problem in the command's words, or the message of any other error. */
export function messageOf(error: unknown): string {
  const message =
    error instanceof ProblemError ? explain(error.cause) : error instanceof Error ? error.message : String(error);
  return NO_NODE.test(message)
    ? `${message}. A browser has nothing of Node's: put such a value in the setup.`
    : message;
}

export function Warning({ children }: { readonly children: ComponentChildren }): JSX.Element {
  return (
    <div class="warning" role="alert">
      {children}
    </div>
  );
}

/** What stands in place of an error that may quote a secret. */
export const HIDDEN_CAUSE = 'Its cause may tell a secret, so only the referee is shown it.';

/** Whether errors are kept from whoever looks, because the code that throws them is given more than they may know. */
export const HidesErrors = createContext(false);

function NotShown({ error }: { readonly error: unknown }): JSX.Element {
  const isHidden = useContext(HidesErrors);
  return <Warning>This cannot be shown{isHidden ? `. ${HIDDEN_CAUSE}` : `: ${messageOf(error)}`}</Warning>;
}

interface Props {
  readonly children: () => ComponentChildren;
}

const Drawn = ({ children }: Props): ComponentChildren => children();

/**
 * The one boundary for a game's errors. Whatever calls the game while the page is drawn does so inside one of these.
 * It shows the error in place of its part, and tries again when it is given something new to draw.
 */
export class Boundary extends Component<Props, { failed?: Props['children']; error?: unknown }> {
  override componentDidCatch(error: unknown): void {
    this.setState({ failed: this.props.children, error });
  }

  override render(): ComponentChildren {
    const { children } = this.props;
    if (this.state.failed !== children) return <Drawn>{children}</Drawn>;
    return <NotShown error={this.state.error} />;
  }
}

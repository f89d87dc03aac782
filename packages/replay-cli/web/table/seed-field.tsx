import type { JSX } from 'preact';
import { pageData } from '../parts/page-data.js';

/** A form's field `seed`. A server takes none, since whoever knows the seed knows every secret. */
export function SeedField(): JSX.Element {
  if (pageData.served) return <input type="hidden" name="seed" />;
  return (
    <label>
      Seed <input name="seed" placeholder="a random one" />
    </label>
  );
}

// Types for <like-button>. Save this file among your sources; like-service's docs/button.md is the manual.

/** A JWT, or a function that gives one. Null means that nobody is signed in. */
export type LikeToken = string | null | undefined | (() => string | null | undefined | Promise<string | null | undefined>);

export interface LikeEventDetail {
  bizType: string;
  bizId: string;
  reaction?: string;
}

export interface LikeChangedDetail extends LikeEventDetail {
  liked: boolean;
  count: number;
}

export interface LikeFailedDetail extends LikeEventDetail {
  /** It has a status and a code if like-service answered. */
  error: Error & { status?: number; code?: string };
  during: 'click' | 'load';
  retrying: boolean;
}

export interface LikeButtonEvents {
  'like-changed': CustomEvent<LikeChangedDetail>;
  'like-sign-in-needed': CustomEvent<LikeFailedDetail>;
  'like-failed': CustomEvent<LikeFailedDetail>;
}

export interface LikeButtonElement extends HTMLElement {
  token: LikeToken;
}

export interface LikeButtonClass {
  new (): LikeButtonElement;
  /** For the buttons that have no token of their own. */
  token: LikeToken;
  /** Loads every button again, as after signing in or out. */
  refresh(): void;
}

export interface LikeButtonAttributes {
  'biz-type': string;
  /** A string, as a number loses digits of a long id. */
  'biz-id'?: string;
  page?: boolean;
  reaction?: string;
  live?: boolean;
  visitor?: boolean;
  /** A function must be set as a property, since an attribute cannot hold it. */
  token?: string | null;
  action?: string;
  count?: number;
  liked?: boolean;
  disabled?: boolean;
  label?: string;
  'service-url'?: string;
}

type LikeButtonListeners = { [Name in keyof LikeButtonEvents as `on${Name}`]?: (event: LikeButtonEvents[Name]) => void };

declare global {
  interface HTMLElementTagNameMap {
    'like-button': LikeButtonElement;
  }

  interface GlobalEventHandlersEventMap extends LikeButtonEvents {}

  interface CustomElementRegistry {
    get(name: 'like-button'): LikeButtonClass | undefined;
    whenDefined(name: 'like-button'): Promise<LikeButtonClass>;
  }

  namespace React.JSX {
    interface IntrinsicElements {
      'like-button': LikeButtonAttributes & LikeButtonListeners & {
        ref?: ((button: LikeButtonElement | null) => void) | { current: LikeButtonElement | null } | null;
        key?: string | number;
        id?: string;
        className?: string;
        style?: object;
        lang?: string;
        children?: unknown;
      };
    }
  }
}

"use client";

import { usePathname } from "next/navigation";
import {
  createContext,
  startTransition,
  Suspense,
  use,
  useCallback,
  useState,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from "react";

export interface Closable {
  onClose: () => void;
}

type OpenDialog = <Props extends Closable>(
  Dialog: ComponentType<Props>,
  props: NoInfer<Omit<Props, "onClose">>,
) => void;

const OpenContext = createContext<OpenDialog>(() => {});

/** `open(TransferDialog, { vehicle })`. The dialog outlives the row that opened it, which a live update may take away. */
export function useOpenDialog(): OpenDialog {
  return use(OpenContext);
}

let opened = 0;

export function DialogHost({ children }: { children: ReactNode }): ReactElement {
  const [dialog, setDialog] = useState<ReactElement>();
  const pathname = usePathname();
  const [shownAt, setShownAt] = useState(pathname);
  if (shownAt !== pathname) {
    setShownAt(pathname);
    setDialog(undefined);
  }

  const open = useCallback<OpenDialog>((Dialog, props) => {
    const key = String(++opened);
    // A dialog may open its successor before it closes.
    const onClose = (): void => setDialog((shown) => (shown?.key === key ? undefined : shown));
    const Any = Dialog as ComponentType<Closable>;
    // In a transition, a lazy dialog shows the moment it has loaded.
    startTransition(() => setDialog(<Any key={key} {...props} onClose={onClose} />));
  }, []);

  return (
    <OpenContext value={open}>
      {children}
      <Suspense>{dialog}</Suspense>
    </OpenContext>
  );
}

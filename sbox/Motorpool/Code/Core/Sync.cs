using System.Diagnostics;

namespace Motorpool;

/// <summary>
/// Fetches the fleet and empties the outbox. The two take turns, so an answer of the feed always holds every
/// change that was accepted before it.
/// </summary>
internal sealed class Sync(IPlatform platform, LocalCopy copy, Outbox outbox)
{
    const int PageSize = 500;
    static readonly TimeSpan PollEvery = TimeSpan.FromSeconds(1);
    static readonly TimeSpan OfflineAfter = TimeSpan.FromSeconds(4);

    readonly Client _client = new(platform, timeout: TimeSpan.FromSeconds(10));
    readonly Schedule _fetches = new(platform, "Fetching the fleet");
    readonly Schedule _writes = new(platform, "Sending changes");
    readonly Stopwatch _sinceAnswer = new();

    string? _cursor = copy.Cursor;
    Fleet _incoming = copy.Confirmed;

    // Null after any failure: Motorpool may come back restored, and nothing new must go before what it lost.
    string? _epoch;

    /// <summary>Null until Motorpool has answered in this run.</summary>
    public int? Season { get; private set; }

    public bool IsOnline => _epoch is not null && _writes.Failures == 0 && _sinceAnswer.Elapsed < OfflineAfter;

    // Until a restored Motorpool has caught up, the old copy is the truer one. It must not go stale for ever, though.
    bool KeepsOldCopy => outbox.IsResending && _writes.Failures < 3;

    public void Tick()
    {
        _client.Tick();
        if (_client.IsBusy) return;
        if (_fetches.IsDue) Fetch();
        else if (_epoch is not null && outbox.Next is { } entry && _writes.IsDue) Send(entry, _epoch);
    }

    public override string ToString() => $"{_fetches}\n{_writes}";

    void Fetch()
    {
        var route = $"state?limit={(KeepsOldCopy ? 1 : PageSize)}";
        if (_cursor is not null) route += $"&cursor={Uri.EscapeDataString(_cursor)}";
        var before = _incoming;
        _client.Start(() => new("GET", route), json => Read(json, before), OnPage, OnFetchFailed);
    }

    static (FeedPage, Fleet) Read(string json, Fleet before)
    {
        var page = Wire.Read<FeedPage>(json);
        return (page, before.With(page));
    }

    void OnPage((FeedPage Page, Fleet Fleet) answer)
    {
        var page = answer.Page;
        _sinceAnswer.Restart();
        copy.Clock.Set(page.Now);
        outbox.Prune(page.Now);
        if (page.Epoch != _epoch || page.Restored) outbox.Follow(page);
        (_epoch, Season) = (page.Epoch, page.Season);

        if (KeepsOldCopy)
        {
            _cursor = null;
            _fetches.Succeeded(PollEvery);
            return;
        }
        (_cursor, _incoming) = (page.Cursor, answer.Fleet);
        if (!page.More) copy.Confirm(_incoming, page);
        _fetches.Succeeded(page.More ? TimeSpan.Zero : PollEvery);
    }

    void OnFetchFailed(Failure failure)
    {
        _epoch = null;
        if (failure.Status == 400) _cursor = null;
        _fetches.Failed(failure);
    }

    void Send(OutboxEntry entry, string epoch) =>
        _client.Start(
            () => entry.Change.ToRequest(epoch),
            Wire.Read<WriteAnswer>,
            answer => OnAccepted(entry, epoch, answer),
            failure => OnWriteFailed(entry, failure));

    void OnAccepted(OutboxEntry entry, string epoch, WriteAnswer answer)
    {
        foreach (var note in answer.Notes ?? []) platform.Warn($"{entry.Change.Describe()}, {note.Id}: {note.Message}");
        outbox.Accept(entry, epoch, copy.Clock.Now);
        _writes.Succeeded(TimeSpan.Zero);
    }

    void OnWriteFailed(OutboxEntry entry, Failure failure)
    {
        if (failure.IsFinal)
        {
            outbox.Refuse(entry, failure.Message, copy.Clock.Now);
            copy.Rebuild();
            _writes.Succeeded(TimeSpan.Zero);
            return;
        }
        _epoch = null;
        _writes.Failed(failure);
    }

    sealed record WriteAnswer(long? Change, Note[]? Notes = null);

    sealed record Note(string? Id, string Message);
}

// Copy this into the game's own Code folder. IBank stands for wherever the game keeps money.
using System.Linq;
using Motorpool;

namespace Applejack.Vehicles;

/// <summary>
/// Sells through outages and crashes: the buyer's money is held until Motorpool has settled the sale.
/// </summary>
public sealed class Dealership
{
    readonly Link _link;
    readonly IBank _bank;

    public Dealership(Link link, IBank bank)
    {
        (_link, _bank) = (link, bank);
        link.Settled += receipt => Settle(receipt.Change.Id, receipt.Outcome);

        // A sale that the outbox lacks was never recorded: the game stopped between holding and recording.
        foreach (var saleId in bank.HeldSales.ToList())
            Settle(saleId, link.ReceiptOf(saleId)?.Outcome ?? Outcome.Refused);
    }

    /// <summary>Returns why not, or null. The buyer can drive at once.</summary>
    public string? Buy(string buyerId, string vehicleId, Owner seller, decimal price)
    {
        var sale = new SellVehicle(vehicleId, seller, Owner.Character(buyerId), price) { By = seller.CharacterId };
        if (!_bank.TryHold(sale.Id, buyerId, seller.CharacterId, price)) return "You cannot afford it.";

        var receipt = _link.Record(sale);
        Settle(sale.Id, receipt.Outcome);
        return receipt.Reason;
    }

    void Settle(string saleId, Outcome outcome)
    {
        if (!_bank.HeldSales.Contains(saleId)) return;
        if (outcome == Outcome.Accepted) _bank.PaySeller(saleId);
        if (outcome == Outcome.Refused) _bank.Refund(saleId);
    }
}
